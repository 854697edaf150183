//! A class contest, from the class list to the gradebook.

mod attempts;
mod bots;
mod finals;
mod grades;
mod league;
mod roster;
mod sabotage;
mod terms;

use std::fs;
use std::process::Output;

use serde_json::Value;
use tempfile::TempDir;

use crate::harness::{Client, Events, Server, cardroom, run, stdout};

/// A class's database, and the keys that its first list was given.
struct Class {
    folder: TempDir,
    db: String,
    keys: Vec<String>,
}

impl Class {
    fn empty() -> Self {
        let folder = TempDir::new().unwrap();
        let db = folder.path().join("class.db").to_str().unwrap().to_owned();
        Self { folder, db, keys: Vec::new() }
    }

    fn of(list: &str) -> Self {
        let mut class = Self::empty();
        class.keys = class.enrol(list).into_iter().map(|[_, key]| key).collect();
        class
    }

    fn roster(&self, list: impl AsRef<[u8]>, flags: &[&str]) -> Output {
        let file = self.folder.path().join("list.csv");
        fs::write(&file, list).unwrap();
        run(&[&["roster", file.to_str().unwrap(), "--db", &self.db], flags].concat())
    }

    /// The `player` and `key` of each row that `roster` prints.
    fn enrol(&self, list: &str) -> Vec<[String; 2]> {
        let output = self.roster(list, &[]);
        assert!(output.status.success(), "{}", complaint(&output));
        let rows = csv::Reader::from_reader(&output.stdout[..]).into_records().map(Result::unwrap);
        rows.map(|row| [2, 1].map(|back| row[row.len() - back].to_owned())).collect()
    }

    fn serve(&self, terms: &str) -> Server {
        self.serve_game("casino", terms)
    }

    fn serve_game(&self, rules: &str, terms: &str) -> Server {
        Server::start(&["--db", &self.db, "--rules", rules, "--contest", terms])
    }

    /// A connection of the student in this row of the first list.
    fn student(&self, server: &Server, row: usize) -> Client {
        let mut client = server.json();
        client.ok(&format!("RESUME {}", self.keys[row]));
        client
    }

    fn print_results(&self, format: &str) -> String {
        stdout(&["results", "--db", &self.db, "--format", format])
    }

    fn results(&self) -> Vec<Value> {
        serde_json::from_str(&self.print_results("json")).unwrap()
    }
}

fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

type Strategy = fn(&Value) -> &'static str;

fn offers(turn: &Value, wanted: &str) -> bool {
    turn["moves"].as_array().unwrap().contains(&wanted.into())
}

fn stand(turn: &Value) -> &'static str {
    if offers(turn, "decline") { "DECLINE" } else { "STAND" }
}

fn mimic(turn: &Value) -> &'static str {
    if offers(turn, "hit") && turn["total"].as_u64() < Some(17) { "HIT" } else { stand(turn) }
}

fn reckless(turn: &Value) -> &'static str {
    let dearest = ["insure", "split", "double", "hit"].into_iter().find(|m| offers(turn, m));
    dearest.unwrap_or("stand")
}

/// Runs `cardroom bot --attempt`.
fn benchmark(server: &Server, flags: &[&str]) -> Output {
    run(&[&["bot", "--attempt", "--port", &server.address.port().to_string()], flags].concat())
}

/// Sends the command that follows `events` in an attempt.
fn step(client: &mut Client, events: &Events, strategy: Strategy) -> Events {
    client.ok(events.find("turn").map_or("AGAIN", strategy))
}

/// Plays on from `events` to the end of the attempt, and returns all of it.
fn finish(client: &mut Client, mut events: Events, strategy: Strategy) -> Events {
    let mut all = events.0.clone();
    while events.find("attempt").is_none() {
        events = step(client, &events, strategy);
        all.extend(events.0.iter().cloned());
    }
    Events(all)
}

fn attempt(client: &mut Client, strategy: Strategy) -> Events {
    let events = client.ok("ATTEMPT");
    finish(client, events, strategy)
}

/// Starts an attempt, and stands until a turn is open in round 3 or later.
fn stop_in_mid_hand(client: &mut Client) -> Events {
    let (mut events, mut rounds) = (client.ok("ATTEMPT"), 0);
    while rounds < 2 || events.find("turn").is_none() {
        events = step(client, &events, stand);
        rounds += usize::from(events.find("round_end").is_some());
    }
    events
}

fn of_type<'a>(events: &'a Events, kind: &str) -> Vec<&'a Value> {
    events.0.iter().filter(|event| event["type"] == kind).collect()
}

/// One field of each row.
fn column(rows: &[Value], field: &str) -> Value {
    rows.iter().map(|row| row[field].clone()).collect()
}
