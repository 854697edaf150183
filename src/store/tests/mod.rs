mod rounds;
mod writing;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::game::{Chips, MoveName, Net, Outcome};
use crate::records::{Key, PastHand};
use crate::testing::{cards, preset};

/// Written by format version 1, and never to be rewritten. tests/data/README.md tells its story.
const VERSION_1: &[u8] = include_bytes!("../../../tests/data/version-1.db");
const ANNS_KEY: &str = "3npx-wxhz-7rtw-bf5x";

fn folder() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("test.db");
    (folder, path)
}

fn registration(name: &str) -> Registration {
    let (name, key) = (Name::trusted(name), Key::random().hash());
    Registration { name, key, first_game: preset("casino"), accounts: Vec::new() }
}

fn in_memory() -> Arc<Store> {
    Store::open(IN_MEMORY.as_ref()).unwrap().0
}

async fn enrol(store: &Store, name: &str) -> RowId {
    store.register(registration(name)).await.unwrap()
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

#[tokio::test]
async fn a_version_1_file_opens_whole() {
    let (_folder, path) = folder();
    std::fs::write(&path, VERSION_1).unwrap();
    let (store, names) = Store::open(&path).unwrap();
    assert_eq!(names.iter().map(Name::as_str).collect::<Vec<_>>(), ["ann", "Zoë"]);

    let (ann, found) = store.find(ANNS_KEY.parse::<Key>().unwrap().hash()).await.unwrap().unwrap();
    let [(_, casino), (_, war)] = found.accounts[..] else { panic!("{found:?}") };
    assert_eq!([found.accounts[0].0, found.accounts[1].0], ["casino", "war"].map(preset));
    // She lost 7.5 on insurance, won a doubled 15, and pushed her other split hand.
    let standing = casino.standing;
    assert_eq!((standing.chips, standing.net), (Chips::from_tenths(10_225), Net::from_tenths(225)));
    assert_eq!([standing.rounds, standing.wins, standing.losses, standing.pushes], [1, 1, 0, 1]);
    assert_eq!([casino.skill.rounds, casino.skill.decisions], [1, 4]);
    assert!(casino.skill.cost > 0.0, "insurance was a mistake");
    assert_eq!([war.standing.rounds, war.standing.losses], [1, 1]);

    let [forfeit, split] = &store.history(ann, 10).await.unwrap()[..] else {
        panic!("not two rounds")
    };
    assert_eq!(
        (forfeit.number, forfeit.game, forfeit.hands[0].outcome),
        (2, preset("war"), Outcome::Lose)
    );
    let hands = [(Outcome::Win, "8H 3H KH"), (Outcome::Push, "8S TS")];
    assert_eq!(split.hands, hands.map(|(outcome, held)| PastHand { outcome, cards: cards(held) }));
    assert_eq!(split.moves, ["insure", "split", "double", "stand"].map(MoveName::new));
    assert_eq!((&split.dealer, split.commitments.len()), (&cards("AC 7D"), 1));
}

#[test]
fn rankings_are_read_from_an_index_however_many_players_there_are() {
    let database = Database::serve(IN_MEMORY.as_ref()).unwrap();
    for &board in Board::ALL {
        let explain =
            format!("EXPLAIN QUERY PLAN {}", accounts::top_query(board, preset("casino")));
        let mut steps = database.connection().prepare(&explain).unwrap();
        let plan: Result<String, _> =
            steps.query_map([10], |row| row.get::<_, String>(3)).unwrap().collect();
        let plan = plan.unwrap();
        assert!(plan.contains("INDEX by_") && !plan.contains("TEMP B-TREE"), "{board}: {plan}");
    }
}
