//! What holds of the decoder for any bytes at all. The property tests and the fuzzer share it.

use bytes::BytesMut;
use tokio_util::codec::Decoder;

use super::{BadLine, Item, LONGEST_LINE, LineCodec};

const IAC: u8 = 0xff;

/// The items in a stream that arrives as these packets, and then ends.
pub fn decode<'a>(packets: impl IntoIterator<Item = &'a [u8]>) -> Vec<Item> {
    let (mut codec, mut buffer) = (LineCodec::default(), BytesMut::new());
    let mut items = Vec::new();
    for packet in packets {
        buffer.extend_from_slice(packet);
        items.extend(std::iter::from_fn(|| codec.decode(&mut buffer).unwrap()));
        assert!(buffer.is_empty(), "bytes pile up in the read buffer");
        assert!(codec.line.capacity() <= LONGEST_LINE, "bytes pile up in the line");
    }
    items.extend(std::iter::from_fn(|| codec.decode_eof(&mut buffer).unwrap()));
    items
}

/// Panics if these bytes make the decoder break a promise.
pub fn check(bytes: &[u8]) {
    let items = decode([bytes]);
    for size in [1, 3, LineCodec::BUFFER] {
        assert_eq!(decode(bytes.chunks(size)), items, "in packets of {size}");
    }
    for (index, item) in items.iter().enumerate() {
        match item {
            Item::Line(line) => {
                assert!(line.len() <= LONGEST_LINE && !line.trim().is_empty(), "{line:?}");
                assert!(!line.contains(|c: char| c.is_ascii_control()), "{line:?}");
            }
            Item::Bad(BadLine::Unfinished) => assert_eq!(index, items.len() - 1),
            _ => {}
        }
    }
    let answers = items.iter().filter(|item| matches!(item, Item::Answer(_))).count();
    assert!(answers <= bytes.iter().filter(|&&byte| byte == IAC).count(), "telnet unasked");

    // Whatever came before, pressing Enter often enough gets a client understood again.
    let recovered = decode([bytes, &[b'\n'; 260], b"LOOK\n"]);
    assert_eq!(recovered.last(), Some(&Item::Line("LOOK".to_owned())));
}
