//! What a host, or another program, does to the files of a server.

use std::fs;

use rusqlite::Connection;
use serde_json::json;

use super::{Home, WINNING_CARDS, fields, history, is_healthy, play, register, stand, wait_until};

#[test]
fn a_lock_voids_the_round_and_play_counts_again_after_it() {
    let home = Home::new();
    let server = home.serve(&["--metrics", "127.0.0.1:0"]);
    let (mut ann, _) = register(&server, "ann casino");
    let other = Connection::open(&home.db).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(play(&mut ann, "BET 10", stand)["void"], true);
    assert!(!is_healthy(&server));
    assert!(history(&mut ann, 10).is_empty(), "reads go on");

    drop(other);
    assert_eq!(play(&mut ann, "BET 10", stand).get("void"), None);
    assert!(is_healthy(&server));
    assert_eq!(home.account("ann", "casino")["rounds"], 1);
}

#[test]
fn the_log_shrinks_again_after_a_long_reader() {
    let home = Home::new();
    let server = home.serve(&["--rules", "casino min=1 ties=player"]);
    let (mut ann, _) = register(&server, "ann");
    let log_bytes = || fs::metadata(format!("{}-wal", home.db)).unwrap().len();
    let reader = Connection::open(&home.db).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM players").unwrap();
    while log_bytes() < 18 << 20 {
        assert_eq!(play(&mut ann, "BET 1", stand).get("void"), None);
    }
    drop(reader);
    wait_until(|| log_bytes() == 0);
}

#[test]
fn no_round_counts_once_the_database_or_its_log_has_been_deleted() {
    for ending in ["", "-wal"] {
        let home = Home::new();
        let server = home.serve(&["--metrics", "127.0.0.1:0"]);
        let (mut ann, _) = register(&server, "ann casino");
        fs::remove_file(format!("{}{ending}", home.db)).unwrap();
        assert_eq!(play(&mut ann, "BET 10", stand)["void"], true, "{ending}");
        assert!(!is_healthy(&server));
    }
}

#[test]
fn nobody_inherits_from_a_player_whose_row_was_deleted_by_hand() {
    let home = Home::new();
    let server = home.serve(&["--stack", WINNING_CARDS]);
    play(&mut register(&server, "ann casino").0, "BET 25", stand);
    drop(server);
    // As the sqlite3 program has it.
    let by_hand = "PRAGMA foreign_keys = OFF; DELETE FROM players";
    Connection::open(&home.db).unwrap().execute_batch(by_hand).unwrap();

    let server = home.serve(&[]);
    let (mut bob, _) = register(&server, "bob casino");
    assert!(history(&mut bob, 10).is_empty());
    assert_eq!(fields(&home.account("bob", "casino"), "rounds chips"), json!([0, 1000]));
}
