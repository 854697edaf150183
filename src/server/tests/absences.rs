//! Breaks, missed rounds and late answers.

use super::*;

/// An unrated room, where ann has won 100 and bob has just sat down.
async fn ann_ahead(options: &str) -> (Arc<Services>, Client, String, Client) {
    let server = server();
    let (mut ann, resume) = Client::betting(&server, &format!("ann den decks=5 {options}")).await;
    ann.ask("STAND", "round_end").await;
    let bob = Client::after(&server, "JOIN bob den").await;
    (server, ann, resume, bob)
}

/// Plays the first round that is dealt, and returns its `round`.
async fn play_a_round(client: &mut Client) -> Value {
    client.send("BET 10").await;
    let round = client.next("round").await;
    loop {
        match client.event().await.unwrap() {
            end if end["type"] == "round_end" => return round,
            turn if turn["type"] != "turn" => {}
            turn if turn["moves"][0] == "insure" => client.send("DECLINE").await,
            _ => client.send("STAND").await,
        }
    }
}

async fn seats(client: &mut Client) -> Vec<Value> {
    client.send("WHO").await;
    let who = client.next("who").await;
    client.next("ok").await;
    let rows = who["players"].as_array().unwrap().iter();
    rows.map(|row| json!([row["player"], row["seat"]])).collect()
}

#[tokio::test(start_paused = true)]
async fn a_break_is_not_waited_for_and_keeps_the_seat_for_half_an_hour() {
    let (_server, mut ann, _, mut bob) = ann_ahead("seats=2").await;
    ann.ask("SITOUT", "sitout").await;
    let start = Instant::now();
    for _ in 0..4 {
        assert_eq!(play_a_round(&mut bob).await["players"], json!(["bob"]));
    }
    assert_eq!(start.elapsed(), Duration::ZERO);

    assert_eq!(ann.next("left").await["reason"], "idle");
    assert_eq!(start.elapsed(), Duration::from_secs(30 * 60));
    assert_eq!(ann.ask("BET 20", "joined").await["seat"], 1);
    assert_eq!(ann.chips().await, 1100);
}

#[tokio::test(start_paused = true)]
async fn a_break_goes_on_after_a_lost_connection_until_a_bet_ends_it() {
    let (server, mut ann, resume, mut bob) = ann_ahead("").await;
    ann.ask("SITOUT", "sitout").await;
    ann.hang_up().await;
    let mut ann = Client::local(&server).await;
    assert_eq!(ann.ask(&resume, "table").await["seats"][0]["sitting_out"], true);
    ann.ask("AGAIN", "bet").await;
    bob.send("BET 10").await;
    assert_eq!(bob.next("round").await["players"], json!(["ann", "bob"]));
}

#[tokio::test(start_paused = true)]
async fn three_missed_rounds_cost_the_seat_but_not_the_chips() {
    for back in ["AGAIN", "JOIN ann den"] {
        let (_server, mut ann, _, mut bob) = ann_ahead("").await;
        for _ in 0..3 {
            play_a_round(&mut bob).await;
        }
        assert_eq!(ann.next("left").await["reason"], "missed");
        assert_eq!(ann.ask(back, "joined").await["resumed"], false);
        assert_eq!(ann.chips().await, 1100, "{back}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_round_that_someone_chats_through_is_not_counted_against_them() {
    let (_server, mut ann, _, mut bob) = ann_ahead("").await;
    for _ in 0..5 {
        ann.send("SAY wait please").await;
        ann.next("chat").await;
        play_a_round(&mut bob).await;
    }
    assert_eq!(seats(&mut bob).await, [json!(["ann", 1]), json!(["bob", 2])]);
}

#[tokio::test(start_paused = true)]
async fn nobody_loses_a_seat_during_a_pause() {
    let (server, mut ann, _, mut bob) = ann_ahead("seats=2").await;
    bob.ask("SITOUT", "sitout").await;
    ann.ask("PAUSE", "pause").await;
    sleep(Duration::from_secs(3600)).await;
    let mut cy = Client::local(&server).await;
    assert_eq!(cy.refusal("JOIN cy den").await, "room_full");
    assert_eq!(seats(&mut ann).await, [json!(["ann", 1]), json!(["bob", 2])]);
}

#[tokio::test(start_paused = true)]
async fn a_persons_first_answer_within_two_seconds_of_the_clocks_is_not_used() {
    for (mode, late_by, is_used) in [("TEXT", 1900, false), ("TEXT", 2000, true), ("JSON", 0, true)]
    {
        let server = server();
        let (mut ann, _) = Client::betting(&server, "ann").await;
        let mut bob = Client::after(&server, "JOIN bob").await;
        ann.send(&format!("MODE {mode}")).await;
        bob.next("timeout").await;
        sleep(Duration::from_millis(late_by)).await;

        ann.send("yes\nSAY done").await;
        let mut has_bet = false;
        while let Some(event) = bob.event().await.filter(|event| event["type"] != "chat") {
            has_bet |= event["type"] == "bet";
        }
        assert_eq!(has_bet, is_used, "{mode} {late_by}");
        ann.send("BET 20").await;
        assert_eq!(bob.next("bet").await["amount"], 20);
    }
}

#[tokio::test(start_paused = true)]
async fn the_idle_limit_comes_with_two_minutes_warning() {
    let (server, start) = (server(), Instant::now());
    let mut ann = Client::local(&server).await;
    ann.next("idle").await;
    assert_eq!(start.elapsed(), IDLE - Duration::from_secs(120));
    ann.next("bye").await;
    assert_eq!(start.elapsed(), IDLE);
}
