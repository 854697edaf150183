//! What the database keeps, seen only through the protocol and the command line.

mod accounts;
mod crashes;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod faults;
mod files;
mod grading;
mod names;
mod outsiders;
mod passwords;
mod permissions;
mod rankings;
mod reports;
mod upgrades;

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

use crate::harness::{Client, Server, stdout};

/// A lone player who stands has 20 against 17, in any blackjack.
const WINNING_CARDS: &str = "9H TC KD 8S";

/// A database that outlives the servers that use it.
struct Home {
    folder: TempDir,
    db: String,
}

impl Home {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let db = folder.path().join("club.db").to_str().unwrap().to_owned();
        Self { folder, db }
    }

    /// One whose server has come and gone.
    fn used() -> Self {
        let home = Self::new();
        home.serve(&[]).stop();
        home
    }

    fn serve(&self, flags: &[&str]) -> Server {
        Server::start(&[&["--db", &self.db], flags].concat())
    }

    fn print_report(&self, format: &str) -> String {
        stdout(&["report", "--db", &self.db, "--format", format])
    }

    fn report(&self) -> Vec<Value> {
        serde_json::from_str(&self.print_report("json")).unwrap()
    }

    fn account(&self, player: &str, game: &str) -> Value {
        let report = self.report();
        let row = report.iter().find(|row| row["player"] == player && row["game"] == game);
        row.unwrap_or_else(|| panic!("no {game} for {player} in {report:#?}")).clone()
    }

    /// The bytes of each file, but for the index that SQLite's readers share and write to.
    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = fs::read_dir(&self.folder).unwrap().map(|entry| entry.unwrap().path());
        let kept = paths.filter(|path| path.is_file() && !path.to_string_lossy().ends_with("-shm"));
        kept.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }
}

/// For what the server does in its own time, and tells nobody.
fn wait_until(mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_so() {
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

/// What `/healthz` says, of a server that was started with `--metrics`.
fn is_healthy(server: &Server) -> bool {
    let address = || {
        let log = fs::read_to_string(server.folder().join("log")).unwrap();
        Some(log.split_once("metrics address=")?.1.split_once('\n')?.0.to_owned())
    };
    wait_until(|| address().is_some());
    let (mut socket, mut page) = (TcpStream::connect(address().unwrap()).unwrap(), String::new());
    socket
        .write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        .unwrap();
    socket.read_to_string(&mut page).unwrap();
    assert!(page.starts_with("HTTP/1.1 200 ") || page.starts_with("HTTP/1.1 503 "), "{page}");
    page.starts_with("HTTP/1.1 200 ")
}

/// Sends `JOIN` with these arguments and registers, for the client and its key.
fn register(server: &Server, arguments: &str) -> (Client, String) {
    let mut client = server.json();
    client.ok(&format!("JOIN {arguments}"));
    let key = client.ok("REGISTER").get("key")["key"].as_str().unwrap().to_owned();
    (client, key)
}

fn resume(server: &Server, key: &str) -> Client {
    let mut client = server.json();
    client.ok(&format!("RESUME {key}"));
    client
}

/// Plays one round alone, starting it with `command`, and returns its `round_end`.
fn play(client: &mut Client, command: &str, choose: fn(&mut Client, &Value) -> String) -> Value {
    let mut events = client.ok(command);
    while events.find("round_end").is_none() {
        let choice = choose(client, events.get("turn"));
        events = client.ok(&choice);
    }
    events.get("round_end").clone()
}

fn stand(_: &mut Client, turn: &Value) -> String {
    let insuring = turn["moves"].as_array().unwrap().contains(&"decline".into());
    if insuring { "DECLINE" } else { "STAND" }.to_owned()
}

/// Newest first.
fn history(client: &mut Client, count: usize) -> Vec<Value> {
    client.ok(&format!("HISTORY {count}")).get("history")["rounds"].as_array().unwrap().clone()
}

fn top(client: &mut Client, board: &str) -> Vec<Value> {
    client.ok(&format!("TOP {board}")).get("top")["players"].as_array().unwrap().clone()
}

/// One field of each row.
fn column(rows: &[Value], field: &str) -> Value {
    rows.iter().map(|row| row[field].clone()).collect()
}

/// Some fields of one row, named with spaces between.
fn fields(row: &Value, names: &str) -> Value {
    names.split(' ').map(|name| row[name].clone()).collect()
}
