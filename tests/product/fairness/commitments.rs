//! What the server promises about a shoe, and when.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::party::{Party, Recorder, seeded_server};
use crate::harness::{Server, stdout};

fn sha256(hex: &Value) -> String {
    let hex = hex.as_str().unwrap();
    let bytes: Vec<u8> =
        (0..64).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect();
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn a_shoe_is_committed_to_before_it_is_cut_and_dealt_as_its_seed_says() {
    let server = Server::start(&["--db", ":memory:"]);
    let mut party = Party::seat(&server, 1, "casino");
    let promised = party.first().last("joined")["next"].clone();
    assert_eq!(party.players[0].ok("CUT Mine").get("cut")["next"], promised);
    party.step();
    let ann = party.disband();

    let (shuffle, reveal) = (ann.last("shuffle"), ann.last("reveal"));
    assert_eq!((&shuffle["commitment"], &shuffle["cuts"]), (&promised, &json!(["Mine"])));
    assert_eq!(sha256(&reveal["seed"]), promised);
    assert_ne!(shuffle["next"], promised);
    let seed = reveal["seed"].as_str().unwrap();
    let shoe = stdout(&["verify", "--seed", seed, "--cut", "Mine", "--decks", "6"]);
    let dealt: Vec<_> = ann.all("card").take(3).map(|e| e["card"].as_str().unwrap()).collect();
    assert!(shoe.contains(&format!("Cards: {}", dealt.join(" "))), "{dealt:?} {shoe}");
}

#[test]
fn cuts_are_in_seat_order_replace_earlier_ones_and_are_used_once() {
    let server = seeded_server();
    let mut party = Party::seat(&server, 3, "casino reshuffle=always");
    for (seat, word) in [(3, "alpha"), (1, "first-thought"), (1, "Zulu")] {
        party.players[seat - 1].ok(&format!("CUT {word}"));
    }
    party.play_until(|first| first.all("reveal").count() == 2);
    for kind in ["shuffle", "reveal"] {
        let cuts: Vec<_> = party.first().all(kind).map(|event| &event["cuts"]).collect();
        assert_eq!(cuts, [&json!(["Zulu", "alpha"]), &json!([])]);
    }
}

#[test]
fn a_shoe_that_runs_dry_is_revealed_only_after_its_round() {
    let server = seeded_server();
    let mut party = Party::seat(&server, 3, "casino decks=1 reshuffle=0");
    party.play_until(|first| first.count("discards", true) >= 3);
    let first = party.disband();

    let mut in_round = false;
    for event in &first.seen {
        match event["type"].as_str().unwrap() {
            "round" => in_round = true,
            "round_end" => in_round = false,
            _ => assert!(!in_round || event.get("seed").is_none(), "{event}"),
        }
    }
    let commitments = |kind| first.all(kind).map(|e| &e["commitment"]).collect::<Vec<_>>();
    assert_eq!(commitments("reveal"), commitments("shuffle"));
}

#[test]
fn only_the_last_to_leave_gets_the_seed_of_the_shoe_in_play() {
    let server = seeded_server();
    let mut party = Party::seat(&server, 1, "casino");
    party.step();
    let mut watcher = Recorder::entering(&server, "WATCH den");
    let player = party.disband();
    assert_eq!(player.all("reveal").count(), 0);
    let farewell = watcher.ok("QUIT");
    assert_eq!(sha256(&farewell.get("reveal")["seed"]), player.last("shuffle")["commitment"]);
}

#[test]
fn text_mode_spends_one_short_line_on_each_shoe() {
    let server = seeded_server();
    let mut party = Party::seat(&server, 1, "casino reshuffle=always");
    let mut reader = server.text();
    reader.send("WATCH den\nPING");
    reader.read_to("Still here");
    party.play_until(|first| first.all("reveal").count() == 3);
    reader.send("QUIT");
    let text = reader.rest();

    for reveal in party.first().all("reveal") {
        let mentions = |field: &str| {
            let start = &reveal[field].as_str().unwrap()[..8];
            text.iter().filter(|line| line.contains(start)).collect::<Vec<_>>()
        };
        assert!(matches!(mentions("commitment")[..], [line] if line.len() < 60), "{text:#?}");
        assert!(mentions("seed").is_empty(), "{text:#?}");
    }
}
