//! `cardroom admin` and its socket. What operators can do through it is tested elsewhere.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::harness::{Server, cardroom};

/// The exit code, stdout and stderr of a command run in `folder`.
fn admin(folder: &Path, args: &[&str]) -> (i32, String, String) {
    let output = cardroom().current_dir(folder).arg("admin").args(args).output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), out, error)
}

fn assert_answers(folder: &Path, database: &str) {
    assert_eq!(
        admin(folder, &["--db", database, "PING"]),
        (0, "Still here.\n".into(), String::new())
    );
}

#[test]
fn it_prints_only_the_reply_and_exits_1_on_a_refusal() {
    let server = Server::start(&[]);
    assert_answers(server.folder(), "cardroom.db");
    let (code, out, error) = admin(server.folder(), &["WATCH", "nowhere"]);
    assert!(
        code == 1 && out.is_empty() && error.starts_with("Error: no room called nowhere"),
        "{error}"
    );
    let (code, _, error) = admin(server.folder(), &["PING\nPING"]);
    assert!(code == 1 && error.contains("line break"), "{error}");
}

#[test]
fn in_json_it_prints_the_protocols_messages() {
    let server = Server::start(&[]);
    let types = |command| {
        let (code, out, _) = admin(server.folder(), &["--format", "json", command]);
        let events = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        (
            code,
            Vec::from_iter(events.map(|event| event["type"].as_str().unwrap().to_owned()))
                .join(" "),
        )
    };
    assert_eq!(types("ROOMS"), (0, "rooms ok".into()));
    assert_eq!(types("QUIT"), (0, "ok bye".into()));
    assert_eq!(types("nonsense"), (1, "error".into()));
}

#[test]
fn it_gets_into_a_full_server() {
    let server = Server::start(&["--max-connections", "1"]);
    let _player = server.json();
    assert_answers(server.folder(), "cardroom.db");
}

#[test]
fn only_the_servers_user_can_open_the_socket_and_stopping_removes_it() {
    let mut server = Server::start(&[]);
    let folder = server.folder().join("cardroom.db-admin");
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([mode(&folder), mode(&folder.join("socket"))], [0o700, 0o600]);
    server.stop();
    assert!(!folder.exists());
}

#[test]
fn with_no_server_it_says_so_also_after_a_crash_and_the_next_start_recovers() {
    let folder = TempDir::new().unwrap();
    let database = folder.path().join("cardroom.db");
    for _ in 0..2 {
        let (code, _, error) = admin(folder.path(), &["PING"]);
        assert!(
            code == 1 && error.contains("no server is running on cardroom.db. Start one"),
            "{error}"
        );
        let _killed_on_drop = Server::start(&["--db", database.to_str().unwrap()]);
        assert_answers(folder.path(), "cardroom.db");
    }
}

#[test]
fn a_second_server_on_the_database_leaves_the_first_ones_socket_alone() {
    let server = Server::start(&[]);
    let second = cardroom().current_dir(server.folder()).args(["--port", "0"]).output().unwrap();
    assert!(!second.status.success());
    assert_answers(server.folder(), "cardroom.db");
}

#[test]
fn the_database_may_have_a_long_path_or_go_by_a_link() {
    let folder = TempDir::new().unwrap();
    let deep = folder.path().join("a long name ".repeat(20));
    fs::create_dir(&deep).unwrap();
    let database = deep.join("é".repeat(100));
    let _server = Server::start(&["--db", database.to_str().unwrap()]);
    symlink(&database, folder.path().join("link.db")).unwrap();
    assert_answers(folder.path(), "link.db");
}
