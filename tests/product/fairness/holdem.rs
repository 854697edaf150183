//! `cardroom verify` on hands of hold'em, whose seeds are never revealed.

use serde_json::{Value, json};

use super::party::{Recorder, seeded_server, verify};

const NAMES: [&str; 3] = ["ann", "bob", "cy"];

fn file(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Makes up to so many moves of the hand in play, by turns as `style` says.
fn play(players: &mut [Recorder], style: &[&str], moves: usize) {
    for wish in style.iter().cycle().take(moves) {
        players[0].catch_up();
        let Some(turn) = players[0].open_turn().cloned() else { return };
        let command = match *wish {
            "FOLD" if turn["call"] == 0 => "C",
            "MIN" | "ALLIN" if turn["min"].is_null() => "C",
            wish => wish,
        };
        players[turn["seat"].as_u64().unwrap() as usize - 1].ok(command);
    }
}

/// Three players and some who come late, over hands that end in each way that there is.
fn evening() -> Vec<Recorder> {
    let server = seeded_server();
    let join =
        |name| Recorder::entering(&server, &format!("JOIN {name} den poker players=3 wait=3600"));
    let mut all: Vec<_> = NAMES.map(join).into();
    play(&mut all, &["C"], 4);
    all.push(Recorder::entering(&server, "WATCH den"));
    all.push(Recorder::entering(&server, "JOIN dan den"));
    all[4].ok("SITOUT");
    play(&mut all, &["C"], 100);
    for style in [&["MIN", "FOLD", "C", "C"][..], &["FOLD"], &["ALLIN"]] {
        all[1].ok("CUT plum");
        all[..3].iter_mut().for_each(|player| _ = player.ok("AGAIN"));
        all[2].ok("LOOK");
        play(&mut all, style, 100);
        if style == ["FOLD"] {
            all.push(Recorder::entering(&server, "WATCH den"));
            all[0].ok("SHOW");
        }
    }
    for change in ["SET blinds=10/20", "SET casino", "SET poker"] {
        all[0].ok(change);
    }
    all.iter_mut().for_each(Recorder::catch_up);
    all
}

#[test]
fn every_card_that_a_reader_was_shown_is_checked_and_no_seed_is_sent() {
    for reader in evening() {
        let mut shown = Vec::new();
        for event in &reader.seen {
            let seats = event["seats"].as_array().into_iter().flatten();
            for part in seats.chain([event, &event["proof"]]) {
                shown.extend(part["salts"].as_array().into_iter().flatten().map(Value::to_string));
            }
        }
        shown.sort();
        shown.dedup();
        let report = verify(file(&reader.seen)).unwrap();
        assert!(report.contains(&format!("({} seen)", shown.len())), "{report}");
        assert_eq!(reader.all("reveal").count(), 0);
    }
}

#[test]
fn a_changed_card_hash_cut_or_pot_fails() {
    let honest = evening().swap_remove(1).seen;
    for (kind, field, lie, complaint) in [
        ("dealt", "/salts/0", json!("0".repeat(32)), "was not sealed as"),
        ("board", "/salts/0", json!("0".repeat(32)), "was not sealed as"),
        ("turn", "/board", json!(["AH"]), "not the board that was dealt"),
        ("shuffle", "/hashes/0", json!("0".repeat(64)), "not the 52 hashes"),
        ("shuffle", "/cuts", json!([]), "your cut \"plum\""),
        ("round", "/big_blind", json!(9), "the rules"),
        ("pot", "/amount", json!(1), "by the rules"),
        ("result", "/type", json!("rumour"), "ends before its pots are paid"),
    ] {
        let mut lines = honest.clone();
        *lines.iter_mut().rfind(|line| line["type"] == kind).unwrap().pointer_mut(field).unwrap() =
            lie;
        let fault = verify(file(&lines)).unwrap_err();
        assert!(fault.contains(complaint), "{kind}{field}: {fault}");
    }
}

#[test]
fn a_player_who_reconnects_in_mid_hand_or_between_hands_is_not_told_of_a_fault() {
    let server = seeded_server();
    let mut players = ["ann", "bob"]
        .map(|name| Recorder::entering(&server, &format!("JOIN {name} den poker wait=3600")));
    let resume = format!("RESUME {}", players[1].last("key")["key"].as_str().unwrap());
    let mut whole = Vec::new();
    for moves in [3, 100] {
        play(&mut players, &["C"], moves);
        players[1].catch_up();
        whole.extend(std::mem::replace(&mut players[1], Recorder::entering(&server, &resume)).seen);
    }
    players.iter_mut().for_each(|player| _ = player.ok("AGAIN"));
    whole.append(&mut players[1].seen);
    assert!(verify(file(&whole)).unwrap().starts_with("Checked 2 shoes"));
}
