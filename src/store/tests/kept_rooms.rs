//! Kept rooms, and their standings.

use super::*;
use crate::records::{MOST_KEPT_ROOMS, MOST_STANDINGS};

fn den() -> Name {
    Name::trusted("DEN")
}

#[tokio::test]
async fn a_kept_room_comes_back_with_the_standings_of_all_who_played() {
    let (_folder, path) = folder();
    let (store, _) = Store::open(&path).unwrap();
    let ann = enrol(&store, "ann").await;
    let room = KeptRoom { password: Some([7; 32]), ..kept("den", ann) };
    let so_far = standings(&[("ann", Some(ann), 2), ("guest", None, 1)]);
    store.keep_room(room.clone(), so_far).await.unwrap().unwrap();
    let next = standings(&[("ann", Some(ann), 3)]);
    store.save_in_room(rounds(ann, 1..=1), den(), next.clone()).await.unwrap();

    let (store, loaded) = restart(store, &path);
    assert_eq!(loaded.rooms, [room]);
    let both = standings(&[("ann", Some(ann), 3), ("guest", None, 1)]);
    assert_eq!(store.standings(den()).await, Ok(both));

    store.release_room(den()).await.unwrap();
    store.save_in_room(rounds(ann, 2..=2), den(), next).await.unwrap();
    assert_eq!(store.standings(den()).await, Ok(Standings::default()));
    assert_eq!([count(&store, "standings").await, count(&store, "journal").await], [0, 2]);
}

#[tokio::test]
async fn a_round_reaches_both_the_accounts_and_the_standings_or_neither() {
    let store = in_memory();
    let ann = enrol(&store, "ann").await;
    store.keep_room(kept("den", ann), Standings::default()).await.unwrap().unwrap();
    let fail = "CREATE TRIGGER fail BEFORE INSERT ON standings BEGIN SELECT raise(ABORT, ''); END";
    store.write(|db| db.execute_batch(fail)).await.unwrap();
    let saved = store.save_in_room(rounds(ann, 1..=1), den(), standings(&[("ann", Some(ann), 1)]));
    assert_eq!(saved.await, Err(Failed::Unchanged));
    assert_eq!([count(&store, "accounts").await, count(&store, "journal").await], [0, 0]);
    assert_eq!(store.standings(den()).await, Ok(Standings::default()));
}

#[tokio::test]
async fn rooms_are_bounded_for_each_owner_and_in_all() {
    let store = in_memory();
    let (ann, bob) = (enrol(&store, "ann").await, enrol(&store, "bob").await);
    let keep = async |name, owner| store.keep_room(kept(name, owner), Standings::default()).await;
    for (name, owner) in [("a", ann), ("b", ann), ("c", ann), ("C", ann), ("d", bob)] {
        assert_eq!(keep(name, owner).await, Ok(Ok(())), "{name}");
    }
    assert_eq!(keep("d", ann).await, Ok(Err(NotKept::OwnerHasEnough)));
    assert_eq!(keep("e", RowId(99)).await, Ok(Err(NotKept::NoSuchOwner)));

    let fill =
        "WITH RECURSIVE rooms (n) AS (SELECT 5 UNION ALL SELECT n + 1 FROM rooms WHERE n < ?)
        INSERT INTO kept_rooms SELECT NULL, n, n, '', NULL, 99, 0 FROM rooms";
    store.write(|db| db.execute(fill, [MOST_KEPT_ROOMS])).await.unwrap();
    assert_eq!(keep("e", bob).await, Ok(Err(NotKept::ServerHasEnough)));
    assert_eq!(keep("c", bob).await, Ok(Ok(())), "a room can still be handed over");
}

#[tokio::test]
async fn visitors_do_not_push_a_regular_out_of_the_standings() {
    let store = in_memory();
    let ann = enrol(&store, "ann").await;
    store.keep_room(kept("den", ann), standings(&[("ann", None, 2)])).await.unwrap().unwrap();
    let names: Vec<_> = (0..MOST_STANDINGS + 5).map(|n| format!("visitor{n}")).collect();
    let visitors: Vec<_> = names.iter().map(|name| (name.as_str(), None, 1)).collect();
    store.save_in_room(Vec::new(), den(), standings(&visitors)).await.unwrap();
    let rows = store.standings(den()).await.unwrap().rows;
    assert_eq!(rows.len(), MOST_STANDINGS as usize);
    assert!(rows.iter().any(|row| row.name.as_str() == "ann"));
}
