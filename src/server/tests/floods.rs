//! One client who talks faster than another at the table can read.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::{Client, server};
use crate::server::Services;

/// Enough to overflow the outbox of anyone who hears them all at once.
const VISITS: usize = 5000;

async fn come_and_go(server: Arc<Services>) {
    let mut bob = Client::local(&server).await;
    for _ in 0..VISITS {
        bob.ask("JOIN bob", "joined").await;
        bob.ask("LEAVE", "left").await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_flood_cannot_drive_out_a_player_who_keeps_reading() {
    let server = server();
    let mut ann = Client::local(&server).await;
    ann.ask("JOIN ann", "ok").await;
    let flood = tokio::spawn(come_and_go(server));
    for _ in 0..VISITS {
        sleep(Duration::from_millis(10)).await;
        assert_eq!(ann.next("left").await["player"], "bob");
    }
    flood.await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_player_who_has_stopped_reading_slows_nobody_for_long() {
    let server = server();
    let mut ann = Client::local(&server).await;
    ann.ask("JOIN ann", "ok").await;
    let start = Instant::now();
    come_and_go(Arc::clone(&server)).await;
    assert!(start.elapsed() < Duration::from_secs(3));
    assert_eq!(Client::local(&server).await.ask("ROOMS", "rooms").await["total"], 0);
}
