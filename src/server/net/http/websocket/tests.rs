//! Frames are written out by hand here, from RFC 6455.

use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};

use super::*;

const TEXT: u8 = 0x81;
const BINARY: u8 = 0x82;
const CLOSE: u8 = 0x88;
const PING: u8 = 0x89;

fn pair() -> (WebSocket<DuplexStream>, DuplexStream) {
    let (near, far) = tokio::io::duplex(64 << 10);
    (WebSocket::new(near, Vec::new()), far)
}

/// A mask of zeros leaves the payload as it is.
fn frame(first: u8, payload: &[u8]) -> Vec<u8> {
    let length = match payload.len() {
        short @ ..126 => vec![0x80 | short as u8],
        long => [[0x80 | 126].as_slice(), &(long as u16).to_be_bytes()].concat(),
    };
    [&[first], &length[..], &[0; 4], payload].concat()
}

fn line(text: &str) -> Received {
    Received::Line(text.to_owned())
}

async fn receive(socket: &mut WebSocket<DuplexStream>) -> Option<Received> {
    poll_fn(|cx| socket.poll_receive(cx)).await.map(Result::unwrap)
}

/// What the server makes of these frames and a close, and all that it sends back.
async fn exchange(frames: &[Vec<u8>]) -> (Vec<Received>, Vec<u8>) {
    let (mut socket, mut client) = pair();
    client.write_all(&[frames.concat(), frame(CLOSE, b"\x03\xe8")].concat()).await.unwrap();
    let (mut received, mut sent) = (Vec::new(), Vec::new());
    while let Some(item) = receive(&mut socket).await {
        received.push(item);
    }
    Box::new(socket).close(Duration::from_secs(1)).await;
    client.read_to_end(&mut sent).await.unwrap();
    (received, sent)
}

#[tokio::test(start_paused = true)]
async fn the_rfcs_own_examples_are_read_and_answered() {
    let hello = b"\x85\x37\xfa\x21\x3d\x7f\x9f\x4d\x51\x58";
    let [text, ping] = [TEXT, PING].map(|first| [&[first], &hello[..]].concat());
    let (received, sent) = exchange(&[text, frame(0x01, b"Hel"), ping, frame(0x80, b"lo")]).await;
    assert_eq!(received, [line("Hello"), line("Hello")]);
    assert_eq!(sent, b"\x8a\x05Hello\x88\x02\x03\xe8");
}

#[tokio::test(start_paused = true)]
async fn a_message_is_cleaned_as_a_line_over_tcp_is() {
    let messages = ["HIT\n", "HIT\r\n", "\u{feff}HIT", "", " \n", "HI\x1b[2JT\x07"];
    let (received, _) = exchange(&messages.map(|text| frame(TEXT, text.as_bytes()))).await;
    assert_eq!(received, [(); 4].map(|()| line("HIT")));
}

#[tokio::test(start_paused = true)]
async fn a_message_that_is_not_one_line_costs_one_error() {
    for (bad, fault) in [
        (frame(TEXT, b"SAY hi\nQUIT"), BadLine::SeveralLines),
        (frame(TEXT, b"SAY hi\rQUIT\n"), BadLine::SeveralLines),
        (frame(BINARY, b"HIT"), BadLine::Binary),
        (frame(TEXT, &[b'x'; 513]), BadLine::TooLong),
        (frame(TEXT, &[b'x'; 16_384]), BadLine::TooLong),
    ] {
        let (received, _) = exchange(&[bad, frame(TEXT, b"LOOK")]).await;
        assert_eq!(received, [Received::Bad(fault), line("LOOK")]);
    }
}

#[tokio::test(start_paused = true)]
async fn what_cannot_be_read_past_closes_the_socket_with_the_rfcs_code() {
    let in_pieces = [frame(0x01, &[b'x'; 10_000]), frame(0x80, &[b'x'; 10_000])].concat();
    for (bad, fault, code) in [
        (frame(TEXT, &[b'x'; 16_385]), Some(BadLine::TooLong), 1009_u16),
        (in_pieces, Some(BadLine::TooLong), 1009),
        (frame(TEXT, b"caf\xe9"), Some(BadLine::NotUtf8), 1007),
        (b"\x81\x03HIT".to_vec(), None, 1002),
    ] {
        let (received, sent) = exchange(&[bad, frame(TEXT, b"LOOK")]).await;
        assert_eq!(received, Vec::from_iter(fault.map(Received::Bad)));
        assert_eq!(sent, [[CLOSE, 2], code.to_be_bytes()].concat());
    }
}

#[tokio::test]
async fn lines_go_out_in_one_text_frame_and_leave_no_buffer_behind() {
    let (mut socket, mut client) = pair();
    socket.start_send("a\r\n\r\n李\r\n".into()).unwrap();
    assert_eq!(socket.buffered(), 12);
    poll_fn(|cx| socket.poll_flush(cx)).await.unwrap();
    assert_eq!(socket.unsent.capacity(), 0);

    let mut sent = [0; 12];
    client.read_exact(&mut sent).await.unwrap();
    assert_eq!(sent[..], [b"\x81\x0a", "a\r\n\r\n李\r\n".as_bytes()].concat());
}

#[tokio::test(start_paused = true)]
async fn a_quiet_socket_is_pinged_every_25_seconds_and_a_pong_is_no_command() {
    let ((mut socket, mut client), start) = (pair(), Instant::now());
    let receiving = tokio::spawn(async move { receive(&mut socket).await });
    for seconds in [25, 50, 75] {
        assert_eq!(client.read_u16().await.unwrap().to_be_bytes(), [PING, 0]);
        assert_eq!(start.elapsed().as_secs(), seconds);
        client.write_all(&frame(0x8a, b"")).await.unwrap();
    }
    client.write_all(&frame(TEXT, b"LOOK")).await.unwrap();
    assert_eq!(receiving.await.unwrap(), Some(line("LOOK")));
}

#[tokio::test]
async fn a_ping_ends_a_turn_and_so_does_each_read_of_a_long_message() {
    let pieces = [frame(0x01, b""), frame(0, b"").repeat(1000), frame(0x80, b"HIT")];
    for flood in [frame(PING, b"").repeat(10), pieces.concat()] {
        let (mut socket, mut client) = pair();
        client.write_all(&[flood, frame(TEXT, b"HIT")].concat()).await.unwrap();
        for _ in 0..10 {
            assert!(futures::FutureExt::now_or_never(receive(&mut socket)).is_none());
        }
        assert_eq!(receive(&mut socket).await, Some(line("HIT")));
    }
}

#[tokio::test(start_paused = true)]
async fn pongs_that_are_never_read_do_not_pile_up() {
    let (mut socket, mut client) = pair();
    let pings = frame(PING, &[0; 125]).repeat(10_000);
    let flood = futures::future::join(client.write_all(&pings), receive(&mut socket));
    assert!(timeout(Duration::from_secs(1), flood).await.is_err());
    assert!((16_384..17_000).contains(&socket.buffered()), "{}", socket.buffered());
}
