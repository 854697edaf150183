//! A server that is stopped, killed and started again, and reached from any address.

use std::fs;

use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

use crate::harness::{Client, Events, Server, run};

pub const HOME: &str = "198.51.100.1";
pub const TROLLS: &str = "203.0.113.9";

/// A server with a database that outlasts it. The tests stand in for its proxy, so that a client
/// can come from any address. In a room's first round, a lone player has 20 against 17.
pub struct Club {
    pub server: Server,
    pub folder: TempDir,
}

pub fn serve(folder: &TempDir) -> Server {
    let db = folder.path().join("club.db");
    let flags = ["--proxy-from", "127.0.0.1", "--seed", "1", "--stack", "9H TC KD 8S 8D 7C 7H"];
    Server::start(&[&["--db", db.to_str().unwrap()], &flags[..]].concat())
}

impl Club {
    pub fn open() -> Self {
        Self::in_folder(TempDir::new().unwrap())
    }

    pub fn in_folder(folder: TempDir) -> Self {
        Self { server: serve(&folder), folder }
    }

    /// Kills the server, so that only what was on disk at once can last.
    pub fn crash(&mut self) {
        self.server.kill();
        self.server = serve(&self.folder);
    }

    pub fn after_a_crash(mut self) -> Self {
        self.crash();
        self
    }

    pub fn after_a_restart(mut self) -> Self {
        self.server.stop();
        self.after_a_crash()
    }

    pub fn resume(&self, line: &str) -> (Client, Events) {
        let mut client = self.json_from(HOME);
        let events = client.ok(line);
        (client, events)
    }

    /// In text mode, with the greeting still to read.
    pub fn text_from(&self, address: &str) -> Client {
        let mut client = self.server.text();
        let (family, own) = if address.contains(':') { (6, "::1") } else { (4, "127.0.0.1") };
        client.send(&format!("PROXY TCP{family} {address} {own} 1234 7000\r"));
        client
    }

    pub fn json_from(&self, address: &str) -> Client {
        let mut client = self.text_from(address);
        client.send("MODE JSON");
        client.read_to(r#""type":"ok""#);
        client
    }

    pub fn lets_in(&self, address: &str) -> bool {
        let mut client = self.text_from(address);
        let first = client.line().unwrap();
        if first.contains("banned") {
            assert_eq!(client.rest(), [r#"{"type":"bye","reason":"banned"}"#]);
        }
        first.starts_with("Welcome")
    }

    /// Sends `JOIN` with these arguments, for the client and the line that brings it back.
    pub fn guest(&self, address: &str, arguments: &str) -> (Client, String) {
        let mut client = self.json_from(address);
        let resume = resume_line(&client.ok(&format!("JOIN {arguments}")));
        (client, resume)
    }

    pub fn member(&self, address: &str, arguments: &str) -> (Client, String) {
        let (mut client, _) = self.guest(address, arguments);
        let resume = resume_line(&client.ok("REGISTER"));
        (client, resume)
    }

    /// `olga`, who is in no room.
    pub fn operator(&self) -> (Client, String) {
        let (mut client, resume) = self.member(HOME, "olga office casino");
        client.ok("LEAVE");
        self.order("OP olga");
        client.next("notice");
        (client, resume)
    }

    /// The code with which a new connection is refused this line.
    pub fn refusal(&self, line: &str) -> Option<String> {
        self.json_from(HOME).ask(line).error().map(str::to_owned)
    }

    pub fn run_admin(&self, format: &str, command: &str) -> (bool, String) {
        let db = self.folder.path().join("club.db");
        let output = run(&["admin", "--db", db.to_str().unwrap(), "--format", format, command]);
        (output.status.success(), String::from_utf8(output.stdout).unwrap())
    }

    pub fn admin(&self, command: &str) -> Events {
        let (is_accepted, lines) = self.run_admin("json", command);
        let events = Events(lines.lines().map(|line| line.parse().unwrap()).collect());
        assert_eq!(is_accepted, events.error().is_none(), "{command}: {events:#?}");
        events
    }

    /// What `cardroom admin` prints for a command that must be accepted.
    pub fn order(&self, command: &str) -> String {
        let (is_accepted, text) = self.run_admin("text", command);
        assert!(is_accepted, "{command}");
        text
    }

    pub fn database(&self) -> Connection {
        Connection::open(self.folder.path().join("club.db")).unwrap()
    }

    /// As another program would, until this is dropped.
    pub fn lock_database(&self) -> Connection {
        let other = self.database();
        other.execute_batch("BEGIN IMMEDIATE").unwrap();
        other
    }

    /// Whether these letters are anywhere in the database's files.
    pub fn stores(&self, text: &str) -> bool {
        let paths = fs::read_dir(&self.folder).unwrap().map(|entry| entry.unwrap().path());
        let mut files = paths.filter(|path| path.is_file()).map(|path| fs::read(path).unwrap());
        files.any(|bytes| memchr::memmem::find(&bytes, text.as_bytes()).is_some())
    }
}

pub fn resume_line(events: &Events) -> String {
    format!("RESUME {}", events.get("key")["key"].as_str().unwrap())
}

/// Wins 100 chips in a new `casino` room.
pub fn win(client: &mut Client) {
    client.ok("BET 100");
    assert_eq!(client.ok("STAND").get("round_end")["scores"][0]["chips"], 1100);
}

pub fn chips(client: &mut Client) -> Value {
    client.ok("SCORE").get("score")["scores"][0]["chips"].clone()
}

/// One field of each row.
pub fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

pub fn ranked(club: &Club) -> Value {
    column(&club.admin("TOP chips").get("top")["players"], "player")
}

pub fn assert_sent_off(client: &mut Client, reason: &str) {
    assert_eq!(client.next("bye")["reason"], reason);
    assert_eq!(client.line(), None);
}
