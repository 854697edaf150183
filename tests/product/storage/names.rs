//! Who may take which name.

use rusqlite::Connection;
use sha2::{Digest, Sha256};

use super::{Home, register, resume, wait_until};
use crate::harness::Server;

/// The first has a Cyrillic а.
const LIKE_PAUL: [&str; 3] = ["pаul", "pauI", "PAU1"];

/// Adds a player as another program would, and returns their key.
fn add_by_hand(home: &Home, name: &str, folded: &str, digit: char) -> String {
    let key = String::from_iter([digit; 16]);
    let insert = "INSERT INTO players (name, folded, key_hash, first_game) VALUES (?, ?, ?, 'war')";
    let values = (name, folded, Sha256::digest(&key).to_vec());
    Connection::open(&home.db).unwrap().execute(insert, values).unwrap();
    key
}

fn is_taken(server: &Server, words: &str) -> bool {
    server.json().ask(&format!("JOIN {words}")).error() == Some("name_taken")
}

#[test]
fn a_registered_name_shuts_out_its_look_alikes_everywhere_and_after_a_restart() {
    let home = Home::new();
    let server = home.serve(&[]);
    let mut early = server.json();
    early.ok("JOIN pauI attic");
    register(&server, "paul den");
    assert_eq!(early.ask("REGISTER").error(), Some("name_taken"));
    assert!(LIKE_PAUL.iter().all(|name| is_taken(&server, name)));
    drop(server);
    let server = home.serve(&[]);
    assert!(LIKE_PAUL.iter().all(|name| is_taken(&server, name)));
    assert!(!is_taken(&server, "pauli"));
}

#[test]
fn a_guest_shuts_look_alikes_out_of_their_room_only() {
    let server = Server::start(&["--rules", "casino"]);
    let (mut paul, mut other) = (server.json(), server.json());
    paul.ok("JOIN paul den");
    assert!(LIKE_PAUL.iter().all(|name| is_taken(&server, &format!("{name} den"))));
    other.ok("JOIN pauI attic");
    for line in ["JOIN pauI den", "WATCH den", "JOIN pаul den"] {
        assert_eq!(other.ask(line).error(), Some("name_taken"), "{line}");
    }
    assert_eq!(other.ok("LOOK").get("table")["room"], "attic");
    paul.ok("JOIN PAU1 den");
}

#[test]
fn a_look_alike_cannot_take_the_place_of_someone_who_is_cut_off() {
    let server = Server::start(&["--rules", "casino"]);
    let (mut early, mut paul) = (server.json(), server.json());
    let key = early.ok("JOIN pauI den").get("key")["key"].as_str().unwrap().to_owned();
    early.hang_up();
    assert_eq!(paul.ask("JOIN paul den").error(), Some("name_taken"));
    assert_eq!(server.json().ok(&format!("RESUME {key}")).get("resume")["room"], "den");
}

#[test]
fn names_that_an_earlier_version_stored_go_on_working_side_by_side() {
    let home = Home::of_version_1();
    let stored = [("paul", "paul", '2'), ("pаul", "pаul", '3'), ("sıla", "sila", '4')];
    let keys = stored.map(|(name, folded, digit)| (name, add_by_hand(&home, name, folded, digit)));
    let server = home.serve(&["--rules", "casino"]);
    let _seated = keys.map(|(name, key)| {
        let mut player = resume(&server, &key);
        assert_eq!(player.ok("JOIN").get("joined")["player"], name);
        player
    });
    assert!(is_taken(&server, "Sıla"));
    for name in ["sila", "علی\u{200c}رضا", "ප්\u{200d}රසාද්", "ジョン・スミス"]
    {
        register(&server, &format!("{name} den"));
    }
}

#[test]
fn a_player_whom_another_program_registers_takes_their_name_from_a_guest() {
    let home = Home::new();
    let server = home.serve(&["--rules", "casino"]);
    let mut squatter = server.json();
    squatter.ok("JOIN ada den");
    let key = add_by_hand(&home, "Ada", "ada", '2');
    add_by_hand(&home, "paul", "paul", '3');
    let mut ada = resume(&server, &key);
    assert_eq!(squatter.next("bye")["reason"], "replaced");
    assert_eq!(ada.ok("JOIN Ada den").get("joined")["player"], "Ada");
    assert_eq!(ada.ok("LOOK").get("table")["seats"].as_array().unwrap().len(), 1);
    wait_until(|| {
        let mut guest = server.json();
        let is_refused = guest.ask("JOIN pauI").error() == Some("name_taken");
        guest.ok("QUIT");
        guest.rest();
        is_refused
    });
}
