//! Guests and rooms are bounded, and a flooder's make way first.

use std::time::Duration;

use super::*;
use crate::records::{AWAY_TIME, ROOM_LIFE};
use crate::store::sweep::{EMPTY_ROOMS, GONE_GUESTS};

/// Adds `count` gone guests and as many empty rooms, from an address given in SQL, which may use `n`.
async fn flood(store: &Store, count: u32, origin: &str, since: Moment) {
    let numbers =
        "WITH RECURSIVE more (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < ?1)";
    let inserts = [
        format!(
            "INSERT INTO players (name, guest, key_hash, first_game, gone, origin)
                 SELECT 'p', 'p', randomblob(32), '', ?2, {origin} FROM more"
        ),
        format!(
            "INSERT INTO rooms (key, name, settings, kept, paused, locked, emptied, origin)
                 SELECT hex(randomblob(9)), 'r', '', 0, 0, 0, ?2, {origin} FROM more"
        ),
    ];
    let insert = move |db: &Connection| {
        inserts.iter().try_for_each(|insert| {
            db.execute(&format!("{numbers} {insert}"), (count, since)).map(drop)
        })
    };
    store.write(insert).await.unwrap();
}

async fn guests_and_rooms(store: &Store, condition: &str) -> [u32; 2] {
    [
        count(store, &format!("players WHERE {condition}")).await,
        count(store, &format!("rooms WHERE {condition}")).await,
    ]
}

#[tokio::test]
async fn a_flood_from_before_a_restart_makes_way_and_an_older_stranger_stays() {
    let (_folder, path, store) = on_disk();
    flood(&store, 1, "'stranger'", now().before(Duration::from_secs(3600))).await;
    flood(&store, 51_200, "'flooder'", now()).await;
    let (store, loaded) = restart(store, &path);
    assert!(loaded.players.is_empty());
    store.sweep(now()).await.unwrap();
    assert_eq!(guests_and_rooms(&store, "origin = 'stranger'").await, [1, 1]);
    let shares = [GONE_GUESTS.most_by_origin, EMPTY_ROOMS.most_by_origin];
    assert_eq!(guests_and_rooms(&store, "origin = 'flooder'").await, shares);
}

#[tokio::test]
async fn with_too_many_in_all_the_addresses_that_have_the_most_make_way() {
    let store = in_memory();
    flood(&store, 30, "'class'", now().before(Duration::from_secs(3600))).await;
    flood(&store, 101_000, "'botnet' || (n % 100)", now()).await;
    store.sweep(now()).await.unwrap();
    assert_eq!(guests_and_rooms(&store, "origin = 'class'").await, [30, 30]);
    assert_eq!(guests_and_rooms(&store, "TRUE").await, [GONE_GUESTS.most, EMPTY_ROOMS.most]);
}

#[tokio::test]
async fn a_guest_lasts_a_day_and_a_room_a_week_unless_it_is_kept() {
    let (store, start) = (in_memory(), now());
    let ann = enrol(&store, "ann").await;
    keep(&store, room("club", &[]), ann).await.unwrap();
    flood(&store, 1, "'any'", start).await;
    store.write(move |db| db.execute("UPDATE rooms SET emptied = ?", [start])).await.unwrap();
    let [day, week] = [AWAY_TIME, ROOM_LIFE].map(|time| time.as_secs() as i64);
    for (later, left) in [(day - 1, [2, 2]), (day, [1, 2]), (week - 1, [1, 2]), (week, [1, 1])] {
        store.sweep(Moment(start.0 + later)).await.unwrap();
        assert_eq!(guests_and_rooms(&store, "TRUE").await, left, "after {later} seconds");
    }
}
