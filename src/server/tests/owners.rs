//! What time does to a room whose owner is away.

use super::*;

#[tokio::test(start_paused = true)]
async fn a_stand_in_comes_after_two_minutes_and_what_they_did_ends_with_the_owners_return() {
    let server = server();
    let (mut ann, anns) = Client::seated(&server, "ann den").await;
    let (mut bob, _) = Client::seated(&server, "bob den").await;
    let ((mut cy, _), (mut pest, _)) =
        (Client::seated(&server, "cy den").await, Client::seated(&server, "pest den").await);
    ann.ask("KICK pest", "kick").await;
    ann.hang_up().await;
    sleep(2 * MINUTE - SECOND).await;
    assert_eq!(bob.refusal("KICK cy").await, "not_allowed");
    bob.next("owner").await;
    for line in ["KICK pest OFF", "SET turn=5", "RESET", "MERGE ann bob", "KEEP"] {
        assert_eq!(bob.refusal(line).await, "not_allowed", "{line}");
    }
    bob.ask("KICK cy", "kick").await;
    bob.ask("LOCK", "lock").await;
    assert_eq!(cy.refusal("JOIN cy den").await, "banned");

    let mut ann = Client::local(&server).await;
    ann.send(&anns).await;
    ann.next("owner").await;
    let told = "While you were away, the room was locked and cy was kicked. That has now ended.";
    assert_eq!(ann.next("owner").await["message"], told);
    cy.ask("JOIN cy den", "joined").await;
    Client::seated(&server, "dee den").await;
    assert_eq!(pest.refusal("JOIN pest den").await, "banned");
}

#[tokio::test(start_paused = true)]
async fn once_the_owners_key_has_expired_the_stand_in_owns_the_room_and_the_name_its_row() {
    let server = server();
    let (mut ann, _) = Client::betting(&server, "ann den password=plum").await;
    ann.ask("STAND", "round_end").await;
    ann.hang_up().await;
    sleep(DAY).await;
    let (mut new, _) = Client::seated(&server, "ann den password=plum").await;
    new.ask("SET turn=5", "set").await;
    let rows = new.ask("STANDINGS", "standings").await["players"].take();
    assert_eq!((rows.as_array().unwrap().len(), &rows[0]["net"]), (1, &100.into()));
    assert_eq!(new.chips().await, 1000);
}

#[tokio::test(start_paused = true)]
async fn a_stranger_reopens_an_unguarded_room_half_an_hour_after_the_last_cut_off() {
    let server = server();
    Client::seated(&server, "ann den").await.0.hang_up().await;
    sleep(30 * MINUTE - 2 * SECOND).await;
    let mut bob = Client::local(&server).await;
    assert_eq!(bob.refusal("JOIN bob den war").await, "rules_differ");
    sleep(3 * SECOND).await;
    assert_eq!(bob.ask("JOIN bob den war", "joined").await["rules"]["game"], "war");
}

#[tokio::test(start_paused = true)]
async fn a_room_is_forgotten_a_week_after_its_last_use_which_a_refusal_is_not() {
    let server = server();
    Client::seated(&server, "ann den password=plum").await.0.ask("LEAVE", "leave").await;
    sleep(7 * DAY - MINUTE).await;
    assert_eq!(Client::local(&server).await.refusal("JOIN bob den").await, "bad_password");
    sleep(2 * MINUTE).await;
    Client::seated(&server, "bob den new=yes").await;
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
