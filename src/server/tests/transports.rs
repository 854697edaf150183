//! A transport may hold bytes back until it is flushed.

use tokio::io::BufWriter;

use super::*;

#[tokio::test(start_paused = true)]
async fn a_slow_reader_gets_the_last_bytes_that_a_transport_has_buffered() {
    let (server, (near, far)) = (server(), tokio::io::duplex(64));
    let permit = server.admission.admit((Ipv4Addr::LOCALHOST, 1).into()).unwrap();
    let buffering = ByteStream::new(BufWriter::with_capacity(1 << 16, far));
    task::spawn(&server, Box::new(buffering), permit);
    let mut watcher = Client(BufReader::new(Either::Left(near)));
    watcher.ask("MODE JSON", "ok").await;
    watcher.ask("WATCH main", "table").await;

    let (mut ann, _) = Client::betting(&server, "ann").await;
    ann.ask("STAND", "round_end").await;
    sleep(Duration::from_secs(5)).await;
    assert_eq!(watcher.next("round_end").await["scores"][0]["chips"], 1100);
}

#[tokio::test(start_paused = true)]
async fn a_bet_is_told_at_once_when_the_next_command_adds_nothing_to_it() {
    let server = server();
    let mut ann = Client::after(&server, "JOIN ann").await;
    let mut bob = Client::after(&server, "JOIN bob").await;
    let mut watcher = Client::after(&server, "WATCH main").await;

    let start = Instant::now();
    ann.send("BET 100").await;
    bob.send("RULES").await;
    assert_eq!(watcher.next("bet").await["player"], "ann");
    assert_eq!(ann.next("ok").await["command"], "bet");
    assert_eq!(start.elapsed(), Duration::ZERO);
}
