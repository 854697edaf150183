//! The record of a room.

use super::*;
use crate::records::{KEPT_RECAPS, MOST_KEPT_ROOMS, PasswordHash, Recap, RoomPassword};

#[tokio::test]
async fn a_room_comes_back_as_it_was_and_as_cut_off_by_the_stop() {
    let (_folder, path, store) = on_disk();
    let (ann, (bob, _)) = (enrol(&store, "ann").await, guest(&store, "bob").await);
    let mut den = room("den", &[("ann", ann), ("bob", bob)]);
    save(&store, &mut den, Vec::new()).await;
    let charter = den.edit_charter();
    (charter.password, charter.lock.by_owner) =
        (Some(RoomPassword::new(PasswordHash("$x".into()))), true);
    win(&mut den, "ann", ann);
    den.forget(bob.into());
    save(&store, &mut den, rounds(ann, 1..=1)).await;
    assert_eq!(load(&store, "DEN").await.as_ref(), Some(&den));

    let (store, _) = restart(store, &path);
    let back = load(&store, "den").await.unwrap();
    assert_eq!(back.members(), den.members());
    assert!(back.charter().emptied.is_some() && back.charter().cut_off.is_some());
}

#[tokio::test]
async fn a_round_reaches_both_the_accounts_and_the_standings_or_neither() {
    let store = in_memory();
    let ann = enrol(&store, "ann").await;
    let mut den = room("den", &[]);
    save(&store, &mut den, Vec::new()).await;
    let fail = "CREATE TRIGGER fail BEFORE INSERT ON members BEGIN SELECT raise(ABORT, ''); END";
    store.write(|db| db.execute_batch(fail)).await.unwrap();
    win(&mut den, "ann", ann);
    assert_eq!(store.save_room(write_of(&den, rounds(ann, 1..=1))).await, Err(Failed::Unchanged));
    assert_eq!([count(&store, "accounts").await, count(&store, "journal").await], [0, 0]);
    den.undo();
    assert_eq!(load(&store, "den").await.unwrap().members(), den.members());
}

#[tokio::test]
async fn a_tally_that_is_stored_late_does_not_undo_a_later_round() {
    let store = in_memory();
    let (ann, key) = guest(&store, "ann").await;
    for played in [2, 1] {
        let mut updates = rounds(ann, 1..=1);
        (updates[0].account.standing.rounds, updates[0].round) = (played, None);
        save(&store, &mut room("den", &[]), updates).await;
    }
    assert_eq!(find(&store, key).await.unwrap().accounts[0].1.standing.rounds, 2);
}

#[tokio::test]
async fn kept_rooms_are_bounded_for_each_owner_and_in_all() {
    let store = in_memory();
    let (ann, bob) = (enrol(&store, "ann").await, enrol(&store, "bob").await);
    let keep = async |name, owner| keep(&store, room(name, &[]), owner).await;
    for (name, owner) in [("a", ann), ("b", ann), ("c", ann), ("C", ann), ("d", bob)] {
        assert_eq!(keep(name, owner).await, Ok(()), "{name}");
    }
    assert_eq!(keep("d", ann).await, Err(NotKept::OwnerHasEnough));
    let fill = "WITH RECURSIVE more (n) AS (SELECT 5 UNION ALL SELECT n + 1 FROM more WHERE n < ?)
        INSERT INTO rooms (key, name, settings, owner, kept, paused, locked, emptied)
        SELECT n, n, '', 99, 1, 0, 0, 0 FROM more";
    store.write(|db| db.execute(fill, [MOST_KEPT_ROOMS])).await.unwrap();
    assert_eq!(keep("e", bob).await, Err(NotKept::ServerHasEnough));
    assert_eq!(keep("c", bob).await, Ok(()), "a room can still be handed over");
}

#[tokio::test]
async fn a_room_keeps_its_latest_recaps_but_none_of_a_deleted_player() {
    let store = in_memory();
    let (ann, (bob, _)) = (enrol(&store, "ann").await, guest(&store, "bob").await);
    let mut den = room("den", &[("ann", ann), ("bob", bob)]);
    save(&store, &mut den, Vec::new()).await;
    for round in 1..=KEPT_RECAPS + 2 {
        let players = vec![if round == 50 { bob.into() } else { ann.into() }];
        let recap = Some((Recap { round, players, passages: Vec::new() }, KEPT_RECAPS));
        store.save_room(RoomWrite { recap, ..write_of(&den, Vec::new()) }).await.unwrap().unwrap();
    }
    store.delete(bob).await.unwrap();
    for (round, is_kept) in [(2, false), (3, true), (50, false), (102, true)] {
        let recap = store.recap(den.charter().key.clone(), round).await.unwrap();
        assert_eq!(recap.is_some(), is_kept, "round {round}");
    }
}
