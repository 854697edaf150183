//! A game that plays by itself shares its thread, and keeps to its readers' pace.

use super::*;

async fn war_on_auto(server: &Arc<Services>) -> [Client; 2] {
    let mut ann = Client::after(server, "JOIN ann war").await;
    let mut bob = Client::after(server, "JOIN bob war").await;
    ann.ask("AUTO", "ok").await;
    bob.send("AUTO").await;
    [ann, bob]
}

#[tokio::test(start_paused = true)]
async fn another_room_is_answered_between_battles() {
    let server = server();
    let ((mut cy, _), mut watcher) =
        (Client::betting(&server, "cy").await, Client::local(&server).await);
    let _duellists = war_on_auto(&server).await;
    cy.ask("LOOK", "table").await;

    let table = watcher.ask("WATCH war", "table").await;
    assert!(table["battles"].as_u64().is_some_and(|fought| fought < 26), "{table}");
}

#[tokio::test(start_paused = true)]
async fn slow_readers_see_the_game_to_its_end() {
    let readers = war_on_auto(&server()).await.map(async |mut client| {
        while client.event().await.expect("still connected")["type"] != "result" {
            sleep(Duration::from_millis(50)).await;
        }
        client.next("round_end").await["round"].take()
    });
    assert_eq!(futures::future::join_all(readers).await, [1, 1]);
}
