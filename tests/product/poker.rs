//! Hold'em through a crash, and played by the programs that come with it.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Client, Events, Server, stdout};

fn join(server: &Server, line: &str) -> (Client, String) {
    let mut client = server.json();
    let key = client.ok(line).get("key")["key"].as_str().unwrap().to_owned();
    (client, key)
}

fn resume(server: &Server, key: &str) -> (Client, Events) {
    let mut client = server.json();
    let events = client.ok(&format!("RESUME {key}"));
    (client, events)
}

/// Three play one hand, in which bob's big blind wins, and the server is killed in the second.
fn crash_in_the_second_hand(options: &str, folder: &TempDir) -> (Server, [String; 3]) {
    let db = folder.path().join("club.db");
    let flags = ["--db", db.to_str().unwrap()];
    let mut server = Server::start(&flags);
    let [(mut ann, anns), (mut bob, bobs), (mut cy, cys)] = ["ann", "bob", "cy"]
        .map(|name| join(&server, &format!("JOIN {name} den poker players=3 wait=3600 {options}")));
    cy.ok("FOLD");
    ann.ok("FOLD");
    for player in [&mut ann, &mut bob, &mut cy] {
        player.ok("AGAIN");
    }
    ann.ok("RAISE 500");
    server.kill();
    (Server::start(&flags), [anns, bobs, cys])
}

#[test]
fn a_crash_voids_the_hand_in_play_and_keeps_the_stacks_the_button_and_the_recaps() {
    let folder = TempDir::new().unwrap();
    let (server, keys) = crash_in_the_second_hand("", &folder);
    let [(mut ann, _), (mut bob, _), (mut cy, _)] = keys.map(|key| resume(&server, &key));
    let history = ann.ok("RECAP").get("recap")["phh"].to_string();
    assert_eq!(history.matches("????").count(), 2, "{history}");

    ann.ok("AGAIN");
    bob.ok("AGAIN");
    let round = cy.ok("AGAIN").get("round").clone();
    assert_eq!([&round["round"], &round["button"], &round["big_blind"]], [2, 1, 3]);
    assert_eq!(round["stacks"], json!({"ann": 995, "bob": 1005, "cy": 1000}));
}

#[test]
fn after_a_crash_a_tournament_deals_in_those_who_have_not_come_back() {
    let folder = TempDir::new().unwrap();
    let (server, [anns, ..]) = crash_in_the_second_hand("levels=1", &folder);
    let (mut ann, _) = resume(&server, &anns);
    let round = ann.ok("AGAIN").get("round").clone();
    assert_eq!(
        [&round["players"], &round["blinds"]],
        [&json!(["ann", "bob", "cy"]), &json!([10, 20])]
    );
    assert_eq!(server.json().ask("JOIN bob den").error(), Some("name_taken"));
}

#[test]
fn a_stack_keeps_its_owners_name_through_a_crash_before_their_first_hand() {
    let folder = TempDir::new().unwrap();
    let db = folder.path().join("club.db");
    let flags = ["--db", db.to_str().unwrap()];
    let mut server = Server::start(&flags);
    let (mut ann, _) = join(&server, "JOIN ann den poker");
    ann.ok("STACK ann 5000");
    server.kill();
    assert_eq!(Server::start(&flags).json().ask("JOIN ann den").error(), Some("name_taken"));
}

#[test]
fn the_bot_plays_the_house_and_the_load_loses_no_event() {
    let server = Server::start(&["--seed", "2"]);
    let port = server.address.port().to_string();
    for (strategy, rules) in [
        ("best", "poker"),
        ("call", "poker stack=30"),
        ("random", "poker ante=1"),
        ("allin", "poker levels=2"),
    ] {
        let report = stdout(&[
            "bot",
            "--port",
            &port,
            "--rules",
            rules,
            "--strategy",
            strategy,
            "--rounds",
            "30",
        ]);
        assert!(report.contains(" played 30 rounds"), "{report}");
    }
    let flags = ["--game", "holdem", "--connections", "9", "--per-room", "9", "--seconds", "0.3"];
    let summary = stdout(&[&["load", "--port", &port, "--format", "json"], &flags[..]].concat());
    assert!(
        serde_json::from_str::<Value>(&summary).unwrap()["commands"].as_u64() > Some(0),
        "{summary}"
    );
}
