//! `shuffle`, `bot` and `load`, and what a host sees: flags, metrics and logs.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::Value;

use crate::harness::{Server, cardroom, run, stdout};

fn client(server: &Server, tool: &str, flags: &[&str]) -> String {
    stdout(&[&[tool, "--port", &server.address.port().to_string()], flags].concat())
}

#[test]
fn shuffle_shows_the_same_cards_before_and_after() {
    let shown = stdout(&["shuffle", "10"]);
    let (before, after) = shown.split_once('\n').unwrap();
    assert_eq!(before, "Deck before shuffle: 0 1 2 3 4 5 6 7 8 9");
    let mut cards: Vec<_> =
        after.strip_prefix("Deck after shuffle: ").unwrap().split_whitespace().collect();
    cards.sort_unstable();
    assert_eq!(cards.concat(), "0123456789");

    let whole = stdout(&["shuffle"]);
    assert!(whole.lines().next().unwrap().ends_with(" 50 51"));
    assert_ne!(whole, stdout(&["shuffle"]));
}

#[test]
fn the_strategies_are_ranked_in_their_true_order() {
    let server = Server::start(&["--rules", "casino", "--seed", "1", "--db", "class.db"]);
    let path = |name: &str| server.folder().join(name).to_str().unwrap().to_owned();
    for strategy in ["random", "mimic", "best"] {
        let flags = [
            "--name",
            strategy,
            "--strategy",
            strategy,
            "--rounds",
            "150",
            "--key-file",
            &path(strategy),
        ];
        // The second run resumes with the key that the first one saved.
        for _ in 0..2 {
            assert!(
                client(&server, "bot", &flags)
                    .starts_with(&format!("{strategy} played 150 rounds"))
            );
        }
    }
    let report: Vec<Value> =
        serde_json::from_str(&stdout(&["report", "--db", &path("class.db"), "--format", "json"]))
            .unwrap();
    let ranked: Vec<_> = report
        .iter()
        .map(|row| (row["player"].as_str().unwrap(), row["rounds"].as_u64().unwrap()))
        .collect();
    assert_eq!(ranked, [("best", 300), ("mimic", 300), ("random", 300)]);
    assert_eq!((&report[0]["mistakes"], &report[0]["cost"]), (&0.into(), &0.0.into()));
}

#[test]
fn a_bot_plays_every_game() {
    let server = Server::start(&["--seed", "2"]);
    for rules in ["classic", "simple aces=1", "war players=1"] {
        assert!(
            client(&server, "bot", &["--rules", rules, "--rounds", "3"])
                .contains(" played 3 rounds")
        );
    }
}

#[test]
fn a_bot_that_is_named_after_a_game_still_plays_the_hosts() {
    let server = Server::start(&["--rules", "casino"]);
    for name in ["war", "a-name-of-20-letters"] {
        let summary = client(&server, "bot", &["--name", name, "--rounds", "1"]);
        assert!(summary.contains("as a guest") && summary.contains("chips"), "{summary}");
    }
}

#[test]
fn a_bot_that_is_broke_buys_back_in() {
    // The bot stakes all that it has, and stands on 12 against 20, where the best move is to hit.
    let server = Server::start(&["--rules", "casino min=1000 max=1000", "--stack", "TH TC 2D TS"]);
    let mut watcher = server.json();
    watcher.ok("WATCH main");
    client(&server, "bot", &["--room", "main", "--strategy", "never-bust", "--rounds", "2"]);
    assert_eq!(watcher.ok("PING").get("rebuy")["chips"], 1000);
}

#[test]
fn bots_share_a_table() {
    let server = Server::start(&["--rules", "casino players=3 wait=0.05"]);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                assert!(
                    client(&server, "bot", &["--room", "main", "--rounds", "20"])
                        .contains(" played 20 rounds")
                )
            });
        }
    });
}

#[test]
fn load_plays_every_game_and_loses_no_event() {
    let server = Server::start(&[]);
    for flags in [["classic", "3"], ["simple", "1"], ["casino", "7"], ["war", "2"]] {
        let flags = [
            "--game",
            flags[0],
            "--per-room",
            flags[1],
            "--connections",
            "6",
            "--seconds",
            "0.3",
            "--register",
            "--format",
            "json",
        ];
        let summary: Value = serde_json::from_str(&client(&server, "load", &flags)).unwrap();
        assert!(summary["commands"].as_u64() > Some(0), "{summary}");
    }
}

/// From the log, which a thread of the server's writes in its own time.
pub fn metrics_address(server: &Server) -> String {
    let started = std::time::Instant::now();
    loop {
        let log = std::fs::read_to_string(server.folder().join("log")).unwrap();
        let mut entries = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        if let Some(entry) = entries.find(|entry| entry["fields"]["message"] == "metrics") {
            return entry["fields"]["address"].as_str().unwrap().to_owned();
        }
        assert!(started.elapsed().as_secs() < 60, "no metrics address in {log}");
        std::thread::yield_now();
    }
}

#[test]
fn metrics_count_what_happens() {
    let mut command = cardroom();
    command.args([
        "--port",
        "0",
        "--metrics",
        "127.0.0.1:0",
        "--log-format",
        "json",
        "--stack",
        "9H TH KD 9C",
    ]);
    let server = Server::spawn(&mut command);
    let address = metrics_address(&server);
    let get = |path: &str| {
        let (mut socket, mut page) = (TcpStream::connect(&address).unwrap(), String::new());
        write!(socket, "GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        socket.read_to_string(&mut page).unwrap();
        page
    };
    let mut ann = server.json();
    ["JOIN ann", "REGISTER", "STAND"].iter().for_each(|command| drop(ann.ok(command)));
    let mut bob = server.json();
    bob.ok("QUIT");
    bob.rest();

    let page = get("/metrics");
    for line in [
        "cardroom_rooms 1",
        "cardroom_rounds_total{game=\"classic\"} 1",
        "cardroom_drops_total{cause=\"quit\"} 1",
        "cardroom_drops_total{cause=\"slow_reader\"} 0",
        "cardroom_command_seconds_count 6",
        // Ids for guests, the guest, her seat, her registering and her round.
        "cardroom_commit_seconds_count 5",
    ] {
        assert!(page.lines().any(|shown| shown == line), "{line} is not in {page}");
    }
    assert!(page.contains("\ncardroom_connections "));
    assert!(get("/healthz").starts_with("HTTP/1.1 200 OK\r\n"));
    assert!(get("/").starts_with("HTTP/1.1 404 "));
}

#[test]
fn every_serving_flag_is_also_a_variable() {
    let help = stdout(&["--help"]);
    let flags = help
        .split_whitespace()
        .filter(|word| word.starts_with("--") && !["--help", "--version"].contains(word));
    for flag in flags {
        let variable = format!(
            "CARDROOM_{}",
            flag[2..].trim_end_matches([',', ']']).to_uppercase().replace('-', "_")
        );
        assert!(help.contains(&variable), "{variable}");
    }
    let server = Server::spawn(
        cardroom()
            .env("CARDROOM_PORT", "0")
            .env("CARDROOM_RULES", "simple")
            .env("CARDROOM_SEED", "1"),
    );
    assert_eq!(server.json().ok("JOIN").get("joined")["rules"]["game"], "simple");
}

#[test]
fn the_database_is_in_the_working_folder_unless_the_cards_are_fixed() {
    let mut server = Server::start(&[]);
    let path = server.folder().canonicalize().unwrap().join("cardroom.db");
    assert!(server.stop().contains(path.to_str().unwrap()) && path.exists());

    let mut seeded = Server::start(&["--seed", "1"]);
    assert!(seeded.stop().contains(":memory:") && !seeded.folder().join("cardroom.db").exists());
}

#[test]
fn a_bad_flag_says_what_is_valid() {
    for (flags, advice) in [
        (["--rules", "bridge"], "classic, simple, casino, war and holdem"),
        (["--rules", "casino deck=2"], "Its options are decks, "),
        (["--stack", "3C 1X"], "\"1X\" is not a card"),
    ] {
        let output = run(&[&["--port", "0", "--db", ":memory:"], &flags[..]].concat());
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(advice), "{output:?}");
    }
}
