//! Clients who send, or cause, more than the others can read.

use super::*;
use crate::server::limits::{NOISE, UNREAD_OUTPUT};

/// How many events reach `ann`, who sits in `main`, in a minute of `flood`.
async fn heard_during(flood: impl AsyncFnOnce(&Arc<Services>)) -> u32 {
    let (server, mut heard) = (server(), 0);
    let mut ann = Client::after(&server, "JOIN ann main players=7").await;
    let reading = async {
        while ann.event().await.is_some() {
            heard += 1;
            assert!(heard < 10_000, "the flood is not paced");
        }
    };
    timeout(MINUTE, async { tokio::join!(flood(&server), reading) }).await.unwrap_err();
    heard
}

fn is_a_few_a_second(heard: u32) -> bool {
    let allowed = NOISE.burst + MINUTE.div_duration_f32(NOISE.every) as u32;
    (allowed / 2..allowed + 30).contains(&heard)
}

#[tokio::test(start_paused = true)]
async fn whatever_is_not_play_is_slowed_to_a_few_lines_a_second_and_never_refused() {
    for lines in [
        ["LEAVE", "JOIN bob"],
        ["WATCH main", "JOIN bob"],
        ["JOIN cy", "JOIN bob"],
        ["BET 10", "BET 11"],
        ["BOT", "BOT OFF"],
    ] {
        let heard = heard_during(async |server| {
            let mut bob = Client::local(server).await;
            for line in ["JOIN bob main players=7"].iter().chain(lines.iter().cycle()) {
                bob.ask(line, "ok").await;
            }
        });
        let heard = heard.await;
        assert!(is_a_few_a_second(heard), "{lines:?} gave {heard}");
    }
}

#[tokio::test(start_paused = true)]
async fn new_connections_earn_no_more_noise() {
    let heard = heard_during(async |server| {
        loop {
            let mut bob = Client::after(server, "JOIN").await;
            bob.ask("SAY hello", "ok").await;
            bob.hang_up().await;
        }
    });
    assert!(is_a_few_a_second(heard.await));
}

#[tokio::test(start_paused = true)]
async fn a_flood_slows_neither_play_nor_a_newcomer_from_elsewhere() {
    let server = server();
    let mut ann = Client::after(&server, "JOIN ann").await;
    let mut bob = Client::local(&server).await;
    for line in ["JOIN bob", "LEAVE"].repeat(50) {
        bob.ask(line, "ok").await;
    }
    let start = Instant::now();
    for _ in 0..100 {
        ann.send("REBUY\nAGAIN\nDECLINE\nSTAND").await;
        ann.next("round_end").await;
    }
    Client::at(&server, "192.0.2.1".parse().unwrap()).await.ask("JOIN cy", "joined").await;
    assert_eq!(start.elapsed(), Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn ignoring_follows_a_connection_through_a_new_name() {
    let server = server();
    let mut ann = Client::after(&server, "JOIN ann").await;
    let mut pest = Client::local(&server).await;
    ann.ask("IGNORE pest", "ok").await;
    for line in ["JOIN pest", "SAY one", "JOIN angel", "SAY two"] {
        pest.ask(line, "ok").await;
    }
    ann.send("SAY three").await;
    assert_eq!(ann.next("chat").await["text"], "three");
}

/// Plays alone, flat out, at about 1.5 KB of events a round.
async fn play_on(player: &mut Client, rounds: usize) {
    for _ in 0..rounds {
        player.send("AGAIN\nSTAND").await;
        player.next("round_end").await;
    }
}

#[tokio::test(start_paused = true)]
async fn unread_output_has_one_budget_and_the_furthest_behind_go_first() {
    let server = server();
    let (mut ann, mut frozen) = (Client::after(&server, "JOIN ann den classic").await, Vec::new());
    for _ in 0..90 {
        frozen.push(Client::after(&server, "WATCH den").await);
    }
    let (unread, open) = (&server.metrics.unread_output, &server.metrics.connections);
    play_on(&mut ann, 100).await;
    let mut latecomer = Client::after(&server, "WATCH den").await;

    let enforcing = Arc::clone(&server);
    tokio::spawn(async move { enforcing.admission.enforce_budget().await });
    let mut rounds = 0;
    while open.get() == 92 {
        assert!(unread.get() < UNREAD_OUTPUT as i64 * 3 / 2);
        play_on(&mut ann, 1).await;
        rounds += 1;
    }
    assert!((50..90).contains(&open.get()), "{} are left after {rounds} rounds", open.get());
    latecomer.ask("PING", "ok").await;

    drop(frozen);
    sleep(Duration::from_secs(1)).await;
    assert_eq!(unread.get(), 0);
}
