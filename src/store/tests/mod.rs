mod erasing;
mod formats;
mod identity;
mod kept_rooms;
mod rounds;
mod top;
mod writing;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::engine::{Name, Net, Outcome};
use crate::records::{Account, Key, PastHand, PastRound, Standings, StandingsRow, Tally};
use crate::testing::preset;

fn folder() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("test.db");
    (folder, path)
}

fn registration(name: &str) -> Registration {
    let (name, key) = (Name::trusted(name), Key::random().hash());
    Registration { name, key, password: None, first_game: preset("casino"), accounts: Vec::new() }
}

fn in_memory() -> Arc<Store> {
    Store::open(IN_MEMORY.as_ref()).unwrap().0
}

async fn enrol(store: &Store, name: &str) -> RowId {
    store.register(registration(name)).await.unwrap().unwrap()
}

/// The rows of a table, which a `WHERE` may follow.
async fn count(store: &Store, table: &str) -> u32 {
    let query = format!("SELECT count(*) FROM {table}");
    store.read(move |db| db.query_one(&query, [], |row| row.get(0))).await.unwrap()
}

fn round(number: u32) -> PastRound {
    PastRound {
        number,
        time: 0,
        game: preset("war"),
        room: Name::trusted("den"),
        round: 1,
        hands: vec![PastHand { outcome: Outcome::Win, cards: Vec::new() }],
        dealer: Vec::new(),
        moves: Vec::new(),
        net: Net::ZERO,
        commitments: Vec::new(),
    }
}

fn rounds(player: RowId, numbers: RangeInclusive<u32>) -> Vec<Update> {
    let (game, account) = (preset("war"), Account::NEW);
    numbers.map(|number| Update { player, game, account, round: Some(round(number)) }).collect()
}

fn kept(name: &str, owner: RowId) -> KeptRoom {
    KeptRoom { name: Name::trusted(name), settings: "casino decks=2".into(), password: None, owner }
}

/// Standings in which each has won all of so many rounds.
fn standings(rows: &[(&str, Option<RowId>, u32)]) -> Standings {
    let row = |&(name, player, rounds): &(&str, _, u32)| {
        let net = Net::from_tenths(100 * i64::from(rounds));
        let tally = Tally { rounds, wins: rounds, net, ..Tally::ZERO };
        StandingsRow { name: Name::trusted(name), player, tally }
    };
    let played = rows.iter().map(|row| row.2).max().unwrap_or(0);
    Standings { played, rows: rows.iter().map(row).collect() }
}

fn stop(store: Arc<Store>) {
    std::thread::spawn(move || store.close()).join().unwrap();
}

/// Closes the store, and opens its file again.
fn restart(store: Arc<Store>, path: &Path) -> (Arc<Store>, Loaded) {
    stop(store);
    Store::open(path).unwrap()
}
