//! Whoever opens a public room cannot bind the others in it.

use super::*;

#[tokio::test(start_paused = true)]
async fn the_openers_wait_holds_only_while_all_who_sit_have_named_it() {
    for (room, bob_names, seconds) in [
        ("main", "", 10),
        ("casino", "wait=10", 10),
        ("main", "wait=3600", 3600),
        ("den", "", 3600),
    ] {
        let server = server();
        let _opener = Client::after(&server, &format!("JOIN ann {room} wait=3600")).await;
        let start = Instant::now();
        let (mut bob, _) = Client::betting(&server, &format!("bob {room} {bob_names}")).await;
        bob.next("round").await;
        assert_eq!(start.elapsed(), Duration::from_secs(seconds), "{room} {bob_names}");
        assert_eq!(bob.ask("RULES", "rules").await["rules"]["wait"], seconds);
    }
}

#[tokio::test(start_paused = true)]
async fn a_newcomer_gets_the_hosts_time_to_think_and_a_running_clock_is_cut_to_it() {
    let server = server();
    let (mut ann, _) = Client::betting(&server, "ann main turn=3600").await;
    let _accomplice = Client::after(&server, "JOIN cy main turn=3600").await;

    let (start, (mut bob, _)) = (Instant::now(), Client::betting(&server, "bob").await);
    ann.next("timeout").await;
    assert_eq!(start.elapsed(), Duration::from_secs(30));
    assert_eq!(bob.next("turn").await["seconds"], 30);
}

#[tokio::test(start_paused = true)]
async fn the_openers_players_keeps_a_newcomer_waiting_no_longer_than_the_hosts_wait() {
    let server = server();
    let (_ann, _) = Client::betting(&server, "ann main players=7").await;
    let (start, (mut bob, _)) = (Instant::now(), Client::betting(&server, "bob").await);
    assert_eq!(bob.next("round").await["players"][1], "bob");
    assert_eq!(start.elapsed(), Duration::from_secs(10));
}

#[tokio::test(start_paused = true)]
async fn a_refusal_names_a_room_that_has_a_seat_at_the_same_game() {
    for (options, code) in [("seats=1", "room_full"), ("war", "rules_differ")] {
        let server = server();
        let _ann = Client::after(&server, &format!("JOIN ann simple {options}")).await;
        let _cy = Client::after(&server, "JOIN cy simple-2 password=mine").await;
        let mut bob = Client::local(&server).await;

        let refusal = bob.ask("JOIN bob simple simple", "error").await;
        assert_eq!(refusal["code"], code);
        let (_, advice) = refusal["message"].as_str().unwrap().split_once("type: ").unwrap();
        assert_eq!(bob.ask(advice, "joined").await["rules"]["game"], "simple");
    }
}
