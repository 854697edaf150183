//! Coming back waits for no slow work but its own, and makes nobody else wait.

use std::sync::mpsc;

use tokio::runtime::Builder;

use super::*;

/// Runs `test` on one worker. No odds or hash is computed until it drops the sender.
fn with_slow_work_held_up(test: impl AsyncFnOnce(mpsc::Sender<()>)) {
    let runtime = Builder::new_current_thread().enable_all().max_blocking_threads(1).build();
    let (runtime, (hold, held)) = (runtime.unwrap(), mpsc::channel());
    runtime.spawn_blocking(move || held.recv());
    runtime.block_on(within_a_minute(test(hold)));
}

#[test]
fn register_and_resume_do_not_wait_for_the_odds_and_the_round_is_still_graded() {
    with_slow_work_held_up(async |hold| {
        let server = server();
        let mut ann = Client::local(&server).await;
        ann.ask("JOIN ann", "joined").await;
        let resume = resume_with(ann.ask("REGISTER", "key").await);
        ann.ask("BET 100", "turn").await;
        let mut ann = Client::local(&server).await;
        ann.ask(&resume, "turn").await;
        ann.send("STAND").await;
        tokio::task::yield_now().await;
        drop(hold);
        ann.next("ok").await;
        assert_eq!(ann.ask("TOP", "top").await["you"]["cost"], 0.0);
    });
}

#[test]
fn a_table_plays_on_while_a_burst_of_passwords_waits_to_be_hashed() {
    with_slow_work_held_up(async |hold| {
        let (server, mut burst) = (server(), Vec::new());
        for number in 0..3 {
            let mut client = Client::local(&server).await;
            client.ask(&format!("JOIN p{number} den\nPASSWORD Plum-Tart"), "joined").await;
            burst.push(client);
        }
        burst[0].send("LOGIN p0 Plum-Tart").await;
        let (mut bob, _) = Client::betting(&server, "bob attic").await;
        bob.ask("STAND", "round_end").await;
        bob.ask("WATCH den", "table").await;
        let found = server.players.find(&"p0".parse().unwrap()).await.unwrap().unwrap();
        assert!(found.player.registered().is_none());
        drop(hold);
        assert_eq!(burst[0].next("resume").await["registered"], true);
    });
}

#[tokio::test(start_paused = true)]
async fn reconnecting_earns_no_more_guesses_at_a_login() {
    let server = server();
    let tries = async |address: &str| {
        let mut client = Client::at(&server, address.parse().unwrap()).await;
        let code = client.refusal("LOGIN ann Plum-Tart").await;
        client.hang_up().await;
        code
    };
    for _ in 0..30 {
        assert_eq!(tries("192.0.2.1").await, "bad_password");
    }
    assert_eq!(tries("192.0.2.1").await, "too_fast");
    assert_eq!(tries("192.0.2.2").await, "bad_password");
}
