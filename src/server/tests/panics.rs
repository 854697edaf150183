//! A room that panics takes nothing else with it.

use super::*;
use crate::server::rooms::Request;

fn break_room(server: &Arc<Services>, name: &str) {
    server.directory.find(&name.parse().unwrap()).unwrap().send(Request::Panic);
}

async fn bet_over_tcp(server: &Arc<Services>, words: &str) -> Client {
    let mut client = Client::over_tcp(server, LOOPBACK).await;
    client.ask(&format!("JOIN {words}"), "key").await;
    client.ask("BET 100", "bet").await;
    client
}

#[tokio::test]
async fn a_panic_closes_one_room_tells_its_players_and_returns_their_stakes() {
    within_a_minute(async {
        let server = server();
        let mut ann = bet_over_tcp(&server, "ann den players=2").await;
        let mut bob = bet_over_tcp(&server, "bob den").await;
        let mut cy = bet_over_tcp(&server, "cy elsewhere").await;
        break_room(&server, "den");

        for player in [&mut ann, &mut bob] {
            player.next("room_failed").await;
            assert_eq!(player.refusal("STAND").await, "not_seated");
        }
        assert_eq!(cy.ask("STAND", "result").await["net"], 100);
        assert_eq!(cy.ask("ROOMS", "rooms").await["total"], 1);

        // A double after the largest bet takes all 1,000 chips, so none can still be reserved.
        ann.ask("JOIN ann den", "joined").await;
        assert_eq!(ann.chips().await, 1000);
        ann.ask("DEAL", "ok").await;
        ann.ask("BET 500", "turn").await;
        ann.ask("DOUBLE", "result").await;
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn a_player_who_was_away_for_the_panic_comes_back_to_all_their_chips() {
    let server = server();
    let (ann, resume) = Client::betting(&server, "ann den").await;
    ann.hang_up().await;
    break_room(&server, "den");

    let mut ann = Client::local(&server).await;
    assert_eq!(ann.ask(&resume, "table").await["playing"], false);
    assert_eq!(ann.chips().await, 1000);
}
