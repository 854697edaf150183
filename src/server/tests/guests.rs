//! How long a player who has gone is remembered, whatever others do.

use super::*;
use crate::server::limits::GUESTS_OF_CONNECTION;

#[tokio::test(start_paused = true)]
async fn a_guests_key_and_chips_last_for_a_day_after_each_connection() {
    for room in ["den", "den casino min=1"] {
        let server = server();
        let (mut ann, resume) = Client::betting(&server, &format!("ann {room}")).await;
        for _ in 0..2 {
            ann.hang_up().await;
            sleep(DAY - SECOND).await;
            ann = Client::local(&server).await;
            assert_eq!(ann.ask(&resume, "resume").await["room"], "den");
            assert_eq!(ann.chips().await, 1100, "{room}");
        }
        ann.hang_up().await;
        sleep(DAY).await;
        assert_eq!(Client::local(&server).await.refusal(&resume).await, "bad_key");
    }
}

#[tokio::test(start_paused = true)]
async fn after_a_day_a_registered_player_comes_back_to_no_room() {
    let server = server();
    let (mut ann, _) = Client::betting(&server, "ann den").await;
    let resume = resume_with(ann.ask("REGISTER", "key").await);
    ann.ask("STAND", "round_end").await;
    ann.hang_up().await;
    sleep(DAY).await;
    let mut ann = Client::local(&server).await;
    assert!(ann.ask(&resume, "resume").await["room"].is_null());
    assert_eq!(ann.chips().await, 1100);
}

#[tokio::test(start_paused = true)]
async fn a_connection_that_keeps_changing_name_pushes_out_only_its_own_unplayed_ones() {
    let server = server();
    let (stranger, strangers_key) = Client::betting(&server, "ann den").await;
    stranger.hang_up().await;
    let (mut restless, own_key) = Client::betting(&server, "bob attic").await;
    let mut keys = Vec::new();
    for number in 0..GUESTS_OF_CONNECTION + 2 {
        keys.push(resume_with(restless.ask(&format!("JOIN p{number} r{number}"), "key").await));
    }
    // It has left two too many behind, and bob has a bet.
    assert_eq!(Client::local(&server).await.refusal(&keys[1]).await, "bad_key");
    let mut spared = Client::local(&server).await;
    assert_eq!(spared.ask(&keys[2], "resume").await["player"], "p2");
    assert_eq!(server.directory.sizes(), [2, 1]);
    assert_eq!(restless.ask(&strangers_key, "turn").await["total"], 20);
    assert_eq!(restless.ask(&own_key, "resume").await["player"], "bob");
}

#[tokio::test(start_paused = true)]
async fn a_player_who_keeps_dropping_is_remembered_once() {
    let server = server();
    let (mut flaky, resume) = Client::betting(&server, "bob attic").await;
    for _ in 0..50 {
        flaky.hang_up().await;
        flaky = Client::local(&server).await;
        flaky.ask(&resume, "turn").await;
    }
    flaky.hang_up().await;
    assert_eq!((server.players.sizes(), server.directory.sizes()), ([0, 0, 0], [1, 1]));
}
