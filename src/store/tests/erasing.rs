//! What is left of a deleted player in the bytes of the files.

use std::collections::BTreeSet;
use std::process::Command;

use futures::future::join_all;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::*;
use crate::records::PasswordHash;

/// The numbers that follow `Marked` anywhere in the folder, in any case.
pub fn marks(folder: &TempDir) -> BTreeSet<u32> {
    // Another process reads, because closing the files in this one would drop SQLite's locks.
    let cat = Command::new("sh").args(["-c", "cat *"]).current_dir(folder).output().unwrap();
    let marked = cat.stdout.windows(10).filter(|bytes| bytes[..6].eq_ignore_ascii_case(b"marked"));
    marked.filter_map(|bytes| str::from_utf8(&bytes[6..]).ok()?.parse().ok()).collect()
}

#[tokio::test]
async fn nothing_of_a_deleted_player_is_left_in_a_well_used_file() {
    let (folder, _, store) = on_disk();
    save(&store, &mut room("den", &[]), Vec::new()).await;

    // In no order, and with rows that grow, so that pages split and merge.
    let mut numbers: Vec<u32> = (1000..4000).collect();
    numbers.shuffle(&mut StdRng::seed_from_u64(1));
    let live = async |number: &u32| {
        let name = format!("Marked{number}");
        let player = enrol(&store, &name).await;
        let hash = PasswordHash(format!("{name}{}", "$".repeat(90)));
        store.set_password(player, hash, (None, None)).await.unwrap();
        keep(&store, room(&name, &[(&name, player)]), player).await.unwrap();
        let mut updates = rounds(player, 1..=4);
        updates.iter_mut().flat_map(|u| &mut u.round).for_each(|r| r.room = Name::trusted(&name));
        let mut den = room("den", &[]);
        den.mark_saved();
        win(&mut den, &name, player);
        save(&store, &mut den, updates).await;
        player
    };
    let players = join_all(numbers.iter().map(live)).await;

    let deletions = players.iter().step_by(2).map(|player| store.delete(*player));
    assert!(join_all(deletions).await.iter().all(|deleted| *deleted == Ok(true)));
    let staying: BTreeSet<u32> = numbers.iter().copied().skip(1).step_by(2).collect();
    let found = marks(&folder);
    assert_eq!(found.symmetric_difference(&staying).collect::<Vec<_>>(), [&0; 0]);
}

#[tokio::test]
async fn another_programs_read_only_delays_the_erasure() {
    let (folder, path, store) = on_disk();
    let player = enrol(&store, "Marked1000").await;
    let reader = Connection::open(&path).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM players").unwrap();
    assert_eq!(store.delete(player).await, Ok(true));
    assert_eq!(marks(&folder), [1000].into());

    drop(reader);
    let mut looks = (0..6000).inspect(|_| std::thread::sleep(writer::UPKEEP_EVERY / 100));
    assert!(looks.any(|_| marks(&folder).is_empty()));
}
