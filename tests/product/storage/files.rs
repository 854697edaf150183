//! Files that must not be used as the database.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use rusqlite::Connection;

use super::{Home, register};
use crate::harness::{cardroom, stdout};

fn refusal(args: &[&str], home: &Home) -> String {
    refusal_of(cardroom().args(args).args(["--db", &home.db]).current_dir(&home.folder))
}

/// The message that a command fails with. A server that starts after all is not waited for.
pub fn refusal_of(command: &mut Command) -> String {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    if let Some(line) = BufReader::new(child.stdout.take().unwrap()).lines().next() {
        child.kill().unwrap();
        child.wait().unwrap();
        panic!("{command:?} went ahead: {line:?}");
    }
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn assert_refused_by_all_and_untouched(home: &Home, reason: &str) {
    let before = fs::read(&home.db).unwrap();
    for args in [&["--port", "0"][..], &["report"], &["backup", "copy.db"]] {
        let message = refusal(args, home);
        assert!(message.contains(&home.db) && message.contains(reason), "{args:?}: {message}");
        assert!(fs::read(&home.db).unwrap() == before, "{args:?} changed the file");
    }
    assert!(!home.folder.path().join("copy.db").exists());
}

#[test]
fn a_file_that_is_not_ours_is_refused() {
    let (notes, other) = (Home::new(), Home::new());
    fs::write(&notes.db, "ann owes bob 20 chips\n").unwrap();
    Connection::open(&other.db).unwrap().execute_batch("CREATE TABLE recipes (name)").unwrap();
    for home in [notes, other] {
        assert_refused_by_all_and_untouched(&home, "not a cardroom database");
        assert_eq!(home.files().len(), 1);
    }
}

#[test]
fn a_damaged_file_is_refused() {
    let damages: [fn(&mut Vec<u8>, usize); 2] =
        [|bytes, middle| bytes.truncate(middle), |bytes, middle| bytes[middle..].fill(0xa5)];
    for damage in damages {
        let home = Home::used();
        let mut bytes = fs::read(&home.db).unwrap();
        let middle = bytes.len() / 2;
        damage(&mut bytes, middle);
        fs::write(&home.db, bytes).unwrap();
        assert_refused_by_all_and_untouched(&home, "damaged");
    }
}

#[test]
fn a_file_from_a_newer_version_is_refused() {
    let home = Home::used();
    Connection::open(&home.db).unwrap().execute_batch("PRAGMA user_version = 99").unwrap();
    assert_refused_by_all_and_untouched(&home, "format 99, from a newer cardroom");
}

#[test]
fn a_file_that_is_being_served_is_refused_and_its_server_goes_on() {
    let home = Home::new();
    let server = home.serve(&[]);
    let _ann = register(&server, "ann casino");
    let before = home.files();
    assert!(refusal(&["--port", "0"], &home).contains("already serving"));
    assert!(home.files() == before);
    let _bob = register(&server, "bob casino");
    assert_eq!(home.report().len(), 2);
}

#[test]
fn the_tools_do_not_create_a_missing_database() {
    let home = Home::new();
    for args in [&["report"][..], &["backup", "copy.db"]] {
        assert!(refusal(args, &home).contains("no database here"));
    }
    assert!(home.files().is_empty());
}

#[test]
fn one_flipped_bit_in_an_index_is_found() {
    let home = Home::new();
    let mut server = home.serve(&[]);
    drop(register(&server, "ann casino"));
    server.stop();
    let select = "SELECT key_hash FROM players";
    let hash: Vec<u8> =
        Connection::open(&home.db).unwrap().query_one(select, [], |row| row.get(0)).unwrap();
    let sound = fs::read(&home.db).unwrap();
    let copies: Vec<_> = (0..sound.len()).filter(|&at| sound[at..].starts_with(&hash)).collect();
    assert_eq!(copies.len(), 2, "one in the table, and one in its index");
    for at in copies {
        let mut bytes = sound.clone();
        bytes[at + 31] ^= 1;
        fs::write(&home.db, bytes).unwrap();
        assert_refused_by_all_and_untouched(&home, "damaged");
    }
}

#[test]
fn a_fifo_is_refused_as_the_database_or_beside_it() {
    for ending in ["", "-wal", "-journal", "-lock"] {
        let home = Home::used();
        let fifo = format!("{}{ending}", home.db);
        let _ = fs::remove_file(&fifo);
        assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        for args in [&["--port", "0"][..], &["report"]] {
            let message = refusal(args, &home);
            assert!(message.contains(&format!("club.db{ending} is not an ordinary")), "{message}");
        }
    }
}

#[test]
fn a_backup_that_is_restored_beside_the_old_log_is_refused() {
    let (home, copy) = (Home::new(), Home::new());
    let server = home.serve(&[]);
    stdout(&["backup", &copy.db, "--db", &home.db]);
    let _ann = register(&server, "ann casino");
    drop(server);
    fs::copy(&copy.db, &home.db).unwrap();
    assert_refused_by_all_and_untouched(&home, "Move the -wal and -shm files away");
}
