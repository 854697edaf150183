mod erasing;
mod formats;
mod identity;
mod rooms;
mod rounds;
mod sweeping;
mod top;
mod writing;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempDir;

use super::formats::version;
use super::*;
use crate::engine::{Name, Net, Outcome};
use crate::records::{
    Account, Charter, Key, KeyHash, Moment, PastHand, PastRound, RoomKey, RoomRecord, Tally,
    Whereabouts,
};
use crate::testing::preset;

fn folder() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("test.db");
    (folder, path)
}

fn on_disk() -> (TempDir, PathBuf, Arc<Store>) {
    let (folder, path) = folder();
    let (store, _) = Store::open(&path).unwrap();
    (folder, path, store)
}

fn registration(name: &str) -> Registration {
    let (name, key) = (Name::trusted(name), Key::random().hash());
    Registration { name, key, password: None, first_game: preset("casino"), accounts: Vec::new() }
}

fn in_memory() -> Arc<Store> {
    Store::open(IN_MEMORY.as_ref()).unwrap().0
}

async fn enrol(store: &Store, name: &str) -> RowId {
    register(store, registration(name)).await.unwrap()
}

/// As `cardroom roster` does it.
async fn register(store: &Store, registration: Registration) -> Option<RowId> {
    store.write(move |db| players::register(db, &registration)).await.unwrap()
}

fn now() -> Moment {
    Moment::of(SystemTime::now())
}

async fn find(store: &Store, key: KeyHash) -> Option<PlayerRecord> {
    store.find(Lookup::Key(key), now()).await.unwrap()
}

/// A connected guest, and their key.
async fn guest(store: &Store, name: &str) -> (RowId, KeyHash) {
    let (row, key) = (store.reserve_ids(1).await.unwrap(), Key::random().hash());
    let guest = NewGuest { row, name: Name::trusted(name), key, origin: None, ssh: None };
    store.add_guest(guest, Whereabouts::default()).await.unwrap();
    (row, key)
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

/// A room in which each of `players` has won a round.
fn room(name: &str, players: &[(&str, RowId)]) -> RoomRecord {
    let name = Name::trusted(name);
    let mut record =
        RoomRecord::new(Charter::new(RoomKey::private(&name), name, "casino decks=2".into()));
    players.iter().for_each(|&(name, row)| win(&mut record, name, row));
    record
}

fn win(record: &mut RoomRecord, name: &str, row: RowId) {
    record.enrol(row.into(), &Name::trusted(name));
    record.edit(row.into(), |own| {
        own.results.now.tally = own.results.now.tally.after(Outcome::Win.into())
    });
}

fn write_of(record: &RoomRecord, accounts: Vec<Update>) -> RoomWrite {
    RoomWrite { change: record.unsaved(), accounts, recap: None, keeper: None }
}

async fn save(store: &Store, record: &mut RoomRecord, accounts: Vec<Update>) {
    store.save_room(write_of(record, accounts)).await.unwrap().unwrap();
    record.mark_saved();
}

async fn keep(store: &Store, mut record: RoomRecord, owner: RowId) -> Result<(), NotKept> {
    let charter = record.edit_charter();
    (charter.owner, charter.is_kept) = (Some(owner), true);
    let write = RoomWrite { keeper: Some(owner), ..write_of(&record, Vec::new()) };
    store.save_room(write).await.unwrap()
}

async fn load(store: &Store, name: &str) -> Option<RoomRecord> {
    store.room(RoomKey::private(&Name::trusted(name)), now()).await.unwrap()
}

fn stop(store: Arc<Store>) {
    std::thread::spawn(move || store.close()).join().unwrap();
}

/// Closes the store, and opens its file again.
fn restart(store: Arc<Store>, path: &Path) -> (Arc<Store>, Loaded) {
    stop(store);
    Store::open(path).unwrap()
}
