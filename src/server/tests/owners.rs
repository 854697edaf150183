//! What time does to a room whose owner is away.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::{Client, server};
use crate::server::Services;

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_secs(24 * 3600);

/// A seated player, and the command that brings them back.
async fn join(server: &Arc<Services>, words: &str) -> (Client, String) {
    let mut client = Client::local(server).await;
    let key = client.ask(&format!("JOIN {words}"), "key").await;
    (client, format!("RESUME {}", key["key"].as_str().unwrap()))
}

async fn refusal(client: &mut Client, line: &str) -> String {
    client.ask(line, "error").await["code"].as_str().unwrap().to_owned()
}

#[tokio::test(start_paused = true)]
async fn a_stand_in_comes_after_two_minutes_and_what_they_did_ends_with_the_owners_return() {
    let server = server();
    let (mut ann, anns) = join(&server, "ann den").await;
    let (mut bob, _) = join(&server, "bob den").await;
    let ((mut cy, _), (mut pest, _)) =
        (join(&server, "cy den").await, join(&server, "pest den").await);
    ann.ask("KICK pest", "kick").await;
    ann.hang_up().await;
    sleep(2 * MINUTE - SECOND).await;
    assert_eq!(refusal(&mut bob, "KICK cy").await, "not_allowed");
    bob.next("owner").await;
    for line in ["KICK pest OFF", "SET turn=5", "RESET", "MERGE ann bob", "KEEP"] {
        assert_eq!(refusal(&mut bob, line).await, "not_allowed", "{line}");
    }
    bob.ask("KICK cy", "kick").await;
    bob.ask("LOCK", "lock").await;
    assert_eq!(refusal(&mut cy, "JOIN cy den").await, "banned");

    let mut ann = Client::local(&server).await;
    ann.send(&anns).await;
    ann.next("owner").await;
    let told = ann.next("owner").await["message"].take();
    assert_eq!(
        told,
        "While you were away, the room was locked and cy was kicked. That has now ended."
    );
    cy.ask("JOIN cy den", "joined").await;
    join(&server, "dee den").await;
    assert_eq!(refusal(&mut pest, "JOIN pest den").await, "banned");
}

#[tokio::test(start_paused = true)]
async fn once_the_owners_key_has_expired_the_stand_in_owns_the_room_and_the_name_its_row() {
    let server = server();
    let (mut ann, _) = Client::betting(&server, "ann den password=plum").await;
    ann.ask("STAND", "round_end").await;
    ann.hang_up().await;
    sleep(DAY).await;
    let (mut new, _) = join(&server, "ann den password=plum").await;
    new.ask("SET turn=5", "set").await;
    let rows = new.ask("STANDINGS", "standings").await["players"].take();
    assert_eq!((rows.as_array().unwrap().len(), &rows[0]["net"]), (1, &100.into()));
    assert_eq!(new.chips().await, 1000);
}

#[tokio::test(start_paused = true)]
async fn a_stranger_reopens_an_unguarded_room_half_an_hour_after_the_last_cut_off() {
    let server = server();
    join(&server, "ann den").await.0.hang_up().await;
    sleep(30 * MINUTE - 2 * SECOND).await;
    let mut bob = Client::local(&server).await;
    assert_eq!(refusal(&mut bob, "JOIN bob den war").await, "rules_differ");
    sleep(3 * SECOND).await;
    assert_eq!(bob.ask("JOIN bob den war", "joined").await["rules"]["game"], "war");
}

#[tokio::test(start_paused = true)]
async fn a_room_is_forgotten_a_week_after_its_last_use_which_a_refusal_is_not() {
    let server = server();
    join(&server, "ann den password=plum").await.0.ask("LEAVE", "leave").await;
    sleep(7 * DAY - MINUTE).await;
    assert_eq!(refusal(&mut Client::local(&server).await, "JOIN bob den").await, "bad_password");
    sleep(2 * MINUTE).await;
    join(&server, "bob den new=yes").await;
}

#[tokio::test(start_paused = true)]
async fn a_hand_that_stood_while_its_player_was_away_is_retold() {
    let server = server();
    let (ann, resume) = Client::betting(&server, "ann main").await;
    ann.hang_up().await;
    sleep(3 * MINUTE).await;
    let recap = Client::local(&server).await.ask(&resume, "recap").await;
    let end = recap["events"].as_array().unwrap().last().unwrap();
    assert_eq!((&recap["round"], &end["scores"][0]["chips"]), (&1.into(), &1100.into()));
}
