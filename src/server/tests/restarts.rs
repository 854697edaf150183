//! How long what a stop has saved goes on waiting.

use std::time::SystemTime;

use tokio::time::sleep;

use super::*;
use crate::server::restart::Save;
use crate::server::rooms::Request;

const MINUTE: Duration = Duration::from_secs(60);

/// The server that follows one in which two guests were in a private room, and their `RESUME`s.
async fn restarted_after(downtime: Duration) -> (Arc<Services>, [String; 2]) {
    let (old, new) = (server(), server());
    let (_ann, anns) = Client::betting(&old, "ann den password=quince").await;
    let (_bob, bobs) = Client::betting(&old, "bob den password=quince").await;
    old.directory.close(|| Request::Halt);
    old.directory.emptied().await;
    Save::of(&old).restore(&new, SystemTime::now() + downtime).await.unwrap();
    (new, [anns, bobs])
}

#[tokio::test(start_paused = true)]
async fn a_saved_room_waits_ten_minutes_even_if_someone_comes_and_goes() {
    let (server, [anns, _]) = restarted_after(MINUTE).await;
    let (mut ann, mut stranger) = (Client::local(&server).await, Client::local(&server).await);
    assert_eq!(ann.ask(&anns, "resume").await["room"], "den");
    ann.ask("LEAVE", "leave").await;
    sleep(10 * MINUTE - Duration::from_secs(1)).await;
    assert_eq!(stranger.ask("JOIN cy den", "error").await["code"], "bad_password");
    sleep(Duration::from_secs(2)).await;
    assert_eq!(server.directory.sizes(), [0, 0]);
    stranger.ask("JOIN cy den", "joined").await;
}

#[tokio::test(start_paused = true)]
async fn the_time_that_the_server_was_down_counts_against_a_guests_day() {
    let (server, [anns, bobs]) = restarted_after(23 * 60 * MINUTE).await;
    sleep(59 * MINUTE).await;
    assert_eq!(Client::local(&server).await.ask(&anns, "resume").await["room"], "den");
    sleep(2 * MINUTE).await;
    assert_eq!(Client::local(&server).await.ask(&bobs, "error").await["code"], "bad_key");
}
