//! A transcript with any one thing changed fails, and the message says where.

use serde_json::{Value, json};

use super::party::{Party, Recorder, seeded_server, transcript, verify};

const RANKS: &str = "A23456789TJQKA";

/// A casino table with cuts, a split, a `LOOK` and a refill, all of it revealed.
fn eventful_session() -> Recorder {
    let server = seeded_server();
    let mut party = Party::seat(&server, 3, "casino decks=1 reshuffle=0");
    party.players[0].ok("CUT mine");
    party.players[2].ok("CUT theirs");
    party.play_until(|first| first.count("move", "split") > 0);
    party.players[0].ok("LOOK");
    party.play_until(|first| first.count("discards", true) > 0);
    party.disband()
}

fn short_war() -> Recorder {
    let server = seeded_server();
    let mut ann = Recorder::entering(&server, "JOIN ann war");
    ann.ok("CUT mine");
    ann.ok("DEAL");
    // Past 26 battles, the cards come out of shuffled pots.
    (0..35).for_each(|_| drop(ann.ok("FLIP")));
    ann.ok("LEAVE");
    ann
}

/// Another card, seed, commitment or cut, if `text` is one of those.
fn forged(text: &str) -> Option<String> {
    match text.as_bytes() {
        [rank, b'H' | b'C' | b'D' | b'S'] => {
            let next = RANKS.find(char::from(*rank))? + 1;
            Some(format!("{}{}", &RANKS[next..=next], &text[1..]))
        }
        [first, ..] if text.len() == 64 && text.bytes().all(|b| b.is_ascii_hexdigit()) => {
            Some(format!("{}{}", u8::from(*first == b'0'), &text[1..]))
        }
        b"mine" | b"theirs" => Some(text.to_uppercase()),
        _ => None,
    }
}

/// Each way to forge one value in `value`, with the forgery.
fn forgeries(value: &Value) -> Vec<(Value, String)> {
    let within = |pointer: String, inner: &Value| {
        forgeries(inner).into_iter().map(move |(inner, forgery)| {
            let mut whole = value.clone();
            *whole.pointer_mut(&pointer).unwrap() = inner;
            (whole, forgery)
        })
    };
    match value {
        Value::String(text) => forged(text).map(|text| (json!(text), text)).into_iter().collect(),
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(at, item)| within(format!("/{at}"), item)).collect()
        }
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, field)| within(format!("/{key}"), field)).collect()
        }
        _ => Vec::new(),
    }
}

fn fault_in(events: &[Value]) -> String {
    verify(transcript(events)).expect_err("the change went unnoticed")
}

fn assert_each_forgery_is_caught(honest: &[Value]) {
    verify(transcript(honest)).unwrap();
    let unused = honest.iter().rfind(|event| event["type"] == "shuffle").map(|e| &e["next"]);
    for (index, event) in honest.iter().enumerate() {
        for (changed, forgery) in forgeries(event) {
            if event.get("next") == unused && changed["next"] != event["next"] {
                continue;
            }
            let events = [&honest[..index], std::slice::from_ref(&changed), &honest[index + 1..]];
            let fault = verify(transcript(&events.concat())).expect_err(&changed.to_string());
            let words: Vec<_> = fault.split([' ', ',', ':', '\n']).collect();
            let names_line = words.windows(2).any(|w| w == ["line", &(index + 1).to_string()]);
            assert!(names_line && fault.contains(", shoe "), "{changed}: {fault}");
            let is_card = forgery.len() == 2;
            assert!(!is_card || fault.contains(&forgery), "{changed}: {fault}");
        }
    }
}

fn position(events: &[Value], kind: &str) -> usize {
    events.iter().position(|event| event["type"] == kind).unwrap()
}

#[test]
fn any_changed_card_seed_cut_or_commitment_in_blackjack_is_caught() {
    assert_each_forgery_is_caught(&eventful_session().seen);
}

#[test]
fn any_changed_card_seed_cut_or_commitment_in_war_is_caught() {
    assert_each_forgery_is_caught(&short_war().seen);
}

#[test]
fn any_change_is_caught_by_a_watcher_who_came_in_mid_round() {
    let server = seeded_server();
    let mut party = Party::seat(&server, 3, "casino decks=1 reshuffle=25");
    party.play_until(|first| first.all("round").count() > 1 && first.open_turn().is_some());
    let mut watcher = Recorder::entering(&server, "WATCH den");
    party.play_until(|first| first.all("shuffle").count() == 2);
    party.disband();
    watcher.ok("LEAVE");
    let table = position(&watcher.seen, "table");
    let mut events = watcher.seen;
    let commitment = forged(events[table]["commitment"].as_str().unwrap()).unwrap();
    for (index, event) in events.iter().enumerate() {
        for (changed, card) in forgeries(event).into_iter().filter(|(_, text)| text.len() == 2) {
            let fault = fault_in(&[&events[..index], &[changed], &events[index + 1..]].concat());
            let line = format!("line {}, shoe ", index + 1);
            assert!(fault.contains(&line) && fault.contains(&card), "{line}{card}: {fault}");
        }
    }
    // A wrong commitment on arrival shows only later, when it is never revealed.
    events[table]["commitment"] = commitment.into();
    assert!(fault_in(&events).contains("was not revealed"));
}

#[test]
fn the_message_names_the_line_the_shoe_and_both_cards() {
    let mut events = eventful_session().seen;
    let shoe = events[position(&events, "shuffle")]["commitment"].as_str().unwrap()[..8].to_owned();
    let second = position(&events, "card") + 1;
    let dealt = events[second]["card"].as_str().unwrap().to_owned();
    let other = forged(&dealt).unwrap();
    events[second]["card"] = json!(other);
    let place = format!("line {}, shoe 1 ({shoe})", second + 1);
    let expected =
        format!("error: {place}: card 2 is {dealt} by the seed, but {other} was dealt\n");
    assert_eq!(fault_in(&events), expected);
}

#[test]
fn any_dropped_card_battle_or_shuffle_is_caught() {
    for honest in [eventful_session().seen, short_war().seen] {
        // The last battle before a forfeit leaves no trace.
        let untraceable = honest.iter().rposition(|event| event["type"] == "battle");
        for (index, event) in honest.iter().enumerate().filter(|(at, _)| Some(*at) != untraceable) {
            if ["card", "hole", "battle", "shuffle", "round"].iter().any(|&k| event["type"] == k) {
                let dropped = transcript(&[&honest[..index], &honest[index + 1..]].concat());
                let fault = verify(dropped).expect_err(&format!("without {event}"));
                assert!(fault.starts_with("error: line "), "without {event}: {fault}");
            }
        }
    }
}

#[test]
fn a_card_given_to_the_wrong_player_is_caught() {
    let mut events = eventful_session().seen;
    let first_players = position(&events, "card") + 1;
    events[first_players]["player"] = json!("p2");
    let fault = fault_in(&events);
    assert!(fault.contains("to p1, not the card"), "{fault}");
}

#[test]
fn an_accepted_cut_that_the_shoe_leaves_out_is_caught_unless_its_player_left() {
    let server = seeded_server();
    let mut party = Party::seat(&server, 1, "casino");
    party.step();
    let mut events = party.disband().seen;
    let joined = position(&events, "joined");
    let cut = json!({"type": "cut", "word": "mine", "next": events[joined]["next"]});
    events.insert(joined + 1, cut);
    assert!(fault_in(&events).contains("your cut \"mine\""));

    events.insert(
        joined + 2,
        json!({"type": "left", "player": "somebody", "seat": 1, "reason": "left"}),
    );
    assert!(fault_in(&events).contains("your cut \"mine\""));
    events[joined + 2]["player"] = json!("p1");
    assert!(verify(transcript(&events)).is_ok());
}

#[test]
fn a_shoe_that_is_withheld_or_replaced_early_is_caught() {
    let server = seeded_server();
    let mut party = Party::seat(&server, 1, "classic reshuffle=always");
    party.play_until(|first| first.all("reveal").count() == 2);
    let honest = party.disband().seen;

    let mut withheld = honest.clone();
    withheld.remove(position(&honest, "reveal"));
    assert!(fault_in(&withheld).contains("was not revealed"));

    let mut early = honest.clone();
    early[position(&honest, "joined")]["rules"]["reshuffle"] = json!(20);
    assert!(fault_in(&early).contains("replaced early"));
}
