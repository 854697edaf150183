//! A game that the table and the server have never heard of, with cards that only one player sees.

use serde_json::{Value, json};

use super::{Client, server};

/// All that the client has been sent, up to now.
async fn heard(client: &mut Client) -> Vec<Value> {
    client.send("LOOK\nPING").await;
    let mut events = Vec::new();
    while let Some(event) = client.event().await.filter(|event| event["type"] != "ping") {
        events.push(event);
    }
    client.next("ok").await;
    events
}

fn mentions(events: &[Value], card: &str) -> bool {
    json!(events).to_string().contains(&format!("\"{card}\""))
}

#[tokio::test(start_paused = true)]
async fn each_player_sees_only_their_own_card_until_it_is_shown() {
    // The stack deals the ten of clubs to ann, and the king of hearts to bob.
    let server = server();
    let [mut ann, mut bob, mut cy] =
        [Client::local(&server).await, Client::local(&server).await, Client::local(&server).await];
    ann.ask("JOIN ann den highcard players=2", "joined").await;
    cy.ask("WATCH den", "table").await;
    bob.send("JOIN bob den").await;
    for (client, sees) in
        [(&mut bob, [false, true]), (&mut ann, [true, false]), (&mut cy, [false; 2])]
    {
        let events = heard(client).await;
        assert_eq!(["TC", "KH"].map(|card| mentions(&events, card)), sees, "{events:?}");
    }

    assert_eq!(bob.ask("SHOW", "error").await["code"], "not_your_turn");
    assert_eq!(ann.ask("HIT", "error").await["code"], "illegal_move");
    assert_eq!(ann.ask("SHOW", "result").await["outcome"], "win");
    assert!(mentions(&heard(&mut cy).await, "TC"));

    // The table's clock folds for bob, whose card then stays secret.
    assert_eq!(cy.next("move").await["move"], "fold");
    let scores = cy.next("round_end").await["scores"].take();
    assert_eq!([&scores[0]["wins"], &scores[1]["losses"]], [1, 1]);
    assert!(!mentions(&heard(&mut ann).await, "KH"));
}
