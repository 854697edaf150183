//! How long the server waits: for a word, for a reader, and for a player to come back.

use super::*;

#[tokio::test(start_paused = true)]
async fn a_first_word_must_come_in_time() {
    let start = Instant::now();
    Client::silent(&server(), LOOPBACK).read_to_end().await;
    assert_eq!(start.elapsed(), FIRST_WORD);
}

#[tokio::test(start_paused = true)]
async fn each_command_starts_the_idle_time_afresh() {
    let mut client = Client::local(&server()).await;
    sleep(IDLE - SECOND).await;
    client.ask("PING", "ok").await;
    let start = Instant::now();
    assert_eq!(client.next("bye").await["reason"], "idle");
    assert_eq!(start.elapsed(), IDLE);
}

#[tokio::test(start_paused = true)]
async fn a_reader_that_takes_nothing_for_30_seconds_is_dropped() {
    let server = server();
    let mut ann = Client::after(&server, "JOIN ann").await;
    let mut stalled = Client::local(&server).await;
    stalled.send(&format!("JOIN bob{}", "\nHELP".repeat(100))).await;
    let start = Instant::now();
    assert_eq!(ann.next("left").await["player"], "bob");
    assert_eq!(start.elapsed(), 30 * SECOND);
    ann.ask("BET 10", "turn").await;
}

#[tokio::test(start_paused = true)]
async fn a_reader_that_is_merely_slow_gets_everything() {
    let mut client = Client::local(&server()).await;
    client.send(&["HELP"; 100].join("\n")).await;
    for _ in 0..100 {
        sleep(2 * SECOND).await;
        assert_eq!(client.next("ok").await["command"], "help");
    }
}

#[tokio::test(start_paused = true)]
async fn a_hand_waits_for_two_minutes() {
    let server = server();
    let (ann, resume) = Client::betting(&server, "ann den").await;
    ann.hang_up().await;
    sleep(119 * SECOND).await;
    let mut ann = Client::local(&server).await;
    assert_eq!(ann.ask(&resume, "turn").await["total"], 20);

    ann.hang_up().await;
    let (start, mut watcher) = (Instant::now(), Client::local(&server).await);
    watcher.ask("WATCH den", "table").await;
    assert_eq!(watcher.next("result").await["net"], 100);
    assert_eq!(start.elapsed(), 120 * SECOND);
}

#[tokio::test(start_paused = true)]
async fn chat_and_guesses_are_allowed_again_after_a_rest() {
    let server = server();
    let (mut ann, _) = Client::betting(&server, "ann").await;
    for (line, reply, rest) in [("SAY hi", "chat", SECOND), ("RESUME x", "error", 5 * SECOND)] {
        for allowed in [5, 1] {
            for _ in 0..allowed {
                assert_ne!(ann.ask(line, reply).await["code"], "too_fast");
            }
            assert_eq!(ann.refusal(line).await, "too_fast");
            sleep(rest).await;
        }
    }
}
