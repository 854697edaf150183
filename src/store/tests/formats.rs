//! Files that earlier versions wrote.

use super::*;
use crate::engine::{Chips, MoveName};
use crate::records::Board;
use crate::testing::cards;

/// Written by format version 1, and never to be rewritten. tests/data/README.md tells its story.
const VERSION_1: &[u8] = include_bytes!("../../../tests/data/version-1.db");
const ANNS_KEY: &str = "3npx-wxhz-7rtw-bf5x";

#[tokio::test]
async fn a_version_1_file_opens_whole() {
    let (_folder, path) = folder();
    std::fs::write(&path, VERSION_1).unwrap();
    let (store, loaded) = Store::open(&path).unwrap();
    let names: Vec<_> = loaded.players.iter().map(|player| player.name.as_str()).collect();
    assert_eq!(names, ["ann", "Zoë"]);

    let found = find(&store, ANNS_KEY.parse::<Key>().unwrap().hash()).await.unwrap();
    let ann = found.row;
    let [(_, casino), (_, war)] = found.accounts[..] else { panic!("{found:?}") };
    assert_eq!([found.accounts[0].0, found.accounts[1].0], ["casino", "war"].map(preset));
    // She lost 7.5 on insurance, won a doubled 15, and pushed her other split hand.
    let standing = casino.standing;
    assert_eq!((standing.chips, standing.net), (Chips::from_tenths(10_225), Net::from_tenths(225)));
    assert_eq!([standing.rounds, standing.wins, standing.losses, standing.pushes], [1, 1, 0, 1]);
    assert_eq!([casino.skill.rounds, casino.skill.decisions], [1, 4]);
    assert!(casino.skill.cost > 0.0, "insurance was a mistake");
    let net = standing.net;
    assert_eq!(casino.ranked, Tally { rounds: 1, wins: 1, losses: 0, pushes: 1, net });
    assert_eq!(war.ranked, Tally { rounds: 1, losses: 1, ..Tally::ZERO });
    let by_chips = top::top_of(&store, Board::Chips, None, 10, Some(ann)).await;
    assert_eq!(by_chips.rows, [by_chips.you.clone().unwrap()]);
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

/// A version 1 file, changed by hand.
fn version_1_after(statements: &str) -> (TempDir, PathBuf) {
    let (folder, path) = folder();
    std::fs::write(&path, VERSION_1).unwrap();
    Connection::open(&path).unwrap().execute_batch(statements).unwrap();
    (folder, path)
}

#[tokio::test]
async fn what_a_player_deleted_by_hand_left_behind_goes_to_nobody() {
    let (_folder, path) = version_1_after("DELETE FROM players");
    let (store, _) = Store::open(&path).unwrap();
    let bob = enrol(&store, "bob").await;
    assert_eq!([count(&store, "accounts").await, count(&store, "journal").await], [0, 0]);
    assert!(store.history(bob, 10).await.unwrap().is_empty());
}

#[tokio::test]
async fn names_that_were_folded_another_way_are_neither_lost_nor_in_anyones_way() {
    let (_folder, path) = version_1_after(
        "UPDATE players SET folded = 'bob' WHERE name = 'ann';
         UPDATE players SET folded = 'ann' WHERE name = 'Zoë';
         INSERT INTO players VALUES (9, 'ANN', 'once distinct', zeroblob(32), 'war')",
    );
    let (store, loaded) = Store::open(&path).unwrap();
    assert_eq!(loaded.players.len(), 3);
    assert!(register(&store, registration("bob")).await.is_some());
    for taken in ["Ann", "ZOË"] {
        assert_eq!(register(&store, registration(taken)).await, None);
    }
    let ann = find(&store, ANNS_KEY.parse::<Key>().unwrap().hash()).await.unwrap();
    let namesake = store.find(Lookup::Row(RowId(9)), now()).await.unwrap().unwrap();
    assert_eq!([ann.name.as_str(), namesake.name.as_str()], ["ann", "ANN"]);
}

#[test]
fn a_tool_does_not_migrate_a_file_under_an_older_server() {
    let (_folder, path) = version_1_after("");
    let older_server = files::lock(&path).unwrap();
    assert!(Database::amend(&path).is_err_and(|error| error.to_string().contains("serving")));
    assert_eq!(version::of(&Database::inspect(&path).unwrap().connection), Ok(1));
    drop(older_server);
    assert_eq!(version::of(&Database::amend(&path).unwrap().connection), Ok(3));
}
