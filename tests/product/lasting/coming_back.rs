//! Keys, `RESUME`, and the limits on guessing and on chat.

use std::io::Write;

use serde_json::{Value, json};

use crate::harness::{Client, Events, Server};

/// In `casino`, a lone player has 20 against the dealer's 18.
const TWENTY: &str = "TC KH QH 8C";
/// The same for the first of two players. The second has 17.
const TWENTY_AND_SEVENTEEN: &str = "TC KH TD QH 7D 8C";
/// A room where play counts, and one where it does not.
const RATED_AND_UNRATED: [&str; 2] = ["den casino", "den casino min=5"];
/// More tries than a rate limit allows, however slowly the test runs.
const FLOOD: usize = 200;

/// A client that has joined, and the command that brings its player back.
fn join(server: &Server, words: &str) -> (Client, String) {
    let mut client = server.json();
    let joined = client.ok(&format!("JOIN {words}"));
    (client, format!("RESUME {}", joined.get("key")["key"].as_str().unwrap()))
}

/// One field of each seat at the table.
fn seats(events: &Events, field: &str) -> Value {
    events.get("table")["seats"].as_array().unwrap().iter().map(|s| s[field].clone()).collect()
}

fn winnings(client: &mut Client) -> [Value; 2] {
    let events = client.ok("SCORE");
    ["chips", "wins"].map(|field| events.get("score")["scores"][0][field].clone())
}

#[test]
fn a_dropped_player_gets_the_same_seat_hand_score_and_chips() {
    for room in RATED_AND_UNRATED {
        let server = Server::start(&["--stack", &format!("{TWENTY} 9C TH 6H 9D")]);
        let (mut first, _) = join(&server, &format!("cy {room}"));
        let (mut ann, resume) = join(&server, "ann den");
        first.ok("QUIT");
        for line in ["BET 10", "STAND", "BET 20"] {
            ann.ok(line);
        }
        ann.hang_up();

        let mut ann = server.json();
        let back = ann.ok(&resume);
        assert_eq!(seats(&back, "seat"), json!([2]), "{room}");
        assert_eq!(back.get("turn")["cards"], json!(["TH", "6H"]));
        assert_eq!(ann.ok("STAND").get("result")["net"], -20);
        assert_eq!(winnings(&mut ann), [990, 1], "{room}");
    }
}

#[test]
fn resuming_closes_the_older_connection_and_leaves_no_ghost() {
    let server = Server::start(&["--stack", TWENTY]);
    let (mut older, resume) = join(&server, "ann den casino");
    let turn = older.ok("BET 10").get("turn").clone();

    let mut newer = server.json();
    let back = newer.ok(&resume);
    assert_eq!(older.rest(), [r#"{"type":"bye","reason":"replaced"}"#]);
    assert_eq!(back.get("turn"), &turn);
    let look = newer.ok("LOOK");
    assert_eq!((seats(&look, "player"), seats(&look, "away")), (json!(["ann"]), json!([false])));
    assert_eq!(look.get("table")["watchers"], 0);

    newer.ok("LEAVE");
    assert_eq!(newer.ok("ROOMS").get("rooms")["total"], 0);
}

#[test]
fn a_hand_settled_while_away_is_paid_once() {
    for room in RATED_AND_UNRATED {
        let server = Server::start(&["--stack", TWENTY_AND_SEVENTEEN]);
        let (mut ann, resume) = join(&server, &format!("ann {room} turn=0 wait=3600"));
        let (mut bob, _) = join(&server, "bob den");
        ann.ok("BET 10");
        bob.ok("BET 10");
        ann.ok("STAND");
        ann.hang_up();
        bob.ok("STAND").get("round_end");

        for _ in 0..3 {
            let mut ann = server.json();
            assert_eq!(seats(&ann.ok(&resume), "player"), json!(["ann", "bob"]));
            assert_eq!(winnings(&mut ann), [1010, 1], "{room}");
            ann.hang_up();
        }
    }
}

#[test]
fn resuming_reopens_a_room_that_closed_behind_the_player() {
    for room in RATED_AND_UNRATED {
        let server = Server::start(&["--stack", TWENTY]);
        let (mut ann, resume) = join(&server, &format!("ann {room}"));
        ann.ok("BET 10");
        ann.ok("STAND");
        ann.hang_up();

        let mut ann = server.json();
        assert_eq!(ann.ok("ROOMS").get("rooms")["total"], 0);
        assert_eq!(ann.ok(&resume).get("table")["room"], "den");
        assert_eq!(winnings(&mut ann), [1010, 1], "{room}");
    }
}

#[test]
fn of_many_who_resume_at_once_one_remains_and_no_ghost() {
    let server = Server::start(&["--workers", "2"]);
    for _ in 0..30 {
        let (first, resume) = join(&server, "ann den casino");
        let mut rivals = [first, server.json(), server.json(), server.json()];
        rivals.iter_mut().rev().for_each(|rival| rival.send(&resume));
        for rival in &mut rivals {
            // One that was replaced before its command was read has no answer to it.
            while rival.line().is_some_and(|line| !line.contains(r#""command":"resume""#)) {}
        }
        let served = rivals.map(|mut rival| {
            // The server may have closed this one for good by now.
            let _ = rival.socket.write_all(b"PING\n");
            let served = std::iter::from_fn(|| rival.line()).any(|line| line.contains("ping"));
            served.then_some(rival)
        });
        let remaining: Vec<_> = served.into_iter().flatten().collect();
        assert_eq!(remaining.len(), 1);
        remaining.into_iter().for_each(|last| drop(last.hang_up()));
        assert_eq!(server.json().ok("ROOMS").get("rooms")["total"], 0);
    }
}

#[test]
fn a_script_cut_off_mid_hand_can_be_run_again_from_scratch() {
    let server = Server::start(&["--stack", &[TWENTY; 2].join(" ")]);
    let (mut ann, old_key) = join(&server, "ann casino");
    assert_eq!(server.json().ask("JOIN ann").error(), Some("name_taken"));
    ann.ok("BET 500");
    ann.hang_up();

    let (mut ann, _) = join(&server, "ann casino");
    assert_eq!(seats(&ann.ok("LOOK"), "player"), json!(["ann"]));
    assert_eq!(winnings(&mut ann), [1000, 0]);
    assert_eq!(ann.ok("BET 10").get("turn")["total"], 20);
    assert_eq!(server.json().ok(&old_key).get("resume")["player"], "ann2");
}

/// What the `tip` notices among the events say.
fn tips(events: &Events) -> Vec<&str> {
    let tips = events.0.iter().filter(|event| event["code"] == "tip");
    tips.map(|tip| tip["message"].as_str().unwrap()).collect()
}

#[test]
fn a_guest_who_rejoined_by_mistake_is_told_how_to_get_their_chips_back() {
    for room in RATED_AND_UNRATED {
        let server = Server::start(&["--stack", TWENTY]);
        let (mut ann, old_key) = join(&server, &format!("ann {room}"));
        ann.ok("BET 10");
        ann.ok("STAND");
        ann.hang_up();

        let mut ann = server.json();
        let afresh = ann.ok(&format!("JOIN ann {room}"));
        assert!(tips(&afresh)[0].contains("RESUME with your old key"));
        assert_eq!(winnings(&mut ann), [1000, 0], "{room}");
        assert_eq!(seats(&ann.ok(&old_key), "player"), json!(["ann"]));
        assert_eq!(winnings(&mut ann), [1010, 1], "{room}");

        let new_key = format!("RESUME {}", afresh.get("key")["key"].as_str().unwrap());
        assert_eq!(server.json().ok(&new_key).get("resume")["player"], "ann2");
    }
}

#[test]
fn a_gone_guest_whose_name_another_has_registered_comes_back_with_a_number() {
    let server = Server::start(&["--rules", "casino"]);
    let (first, old_key) = join(&server, "ann");
    first.hang_up();
    let (mut second, _) = join(&server, "ann");
    second.ok("REGISTER");
    second.hang_up();
    assert_eq!(server.json().ok(&old_key).get("resume")["player"], "ann2");
}

#[test]
fn a_guest_is_told_once_how_to_keep_a_good_win_or_ten_rounds() {
    for (bet, told_in) in [(100, 1), (5, 10)] {
        let server = Server::start(&["--rules", "casino min=5", "--stack", TWENTY]);
        let (mut ann, _) = join(&server, "ann");
        let mut play = |round: &u32| {
            // Each room has the stacked cards again.
            ann.ok(&format!("JOIN ann room{round}"));
            ann.ok(&format!("BET {bet}"));
            tips(&ann.ok("STAND")).iter().any(|tip| tip.contains("PASSWORD"))
        };
        assert_eq!((1..=12).filter(&mut play).collect::<Vec<_>>(), [told_in]);
    }
}

#[test]
fn ones_own_key_reaches_nobody_as_chat_or_as_a_name() {
    let server = Server::start(&["--rules", "casino"]);
    let ((mut ann, resume), (mut bob, _)) = (join(&server, "ann"), join(&server, "bob"));
    let key = &resume["RESUME ".len()..];
    for text in [&resume, &format!("is '{}' it?", key.to_uppercase()), &key.replace('-', " ")] {
        assert_eq!(ann.ask(&format!("SAY {text}")).error(), Some("not_allowed"), "{text}");
    }
    assert_eq!(server.json().ask(&format!("JOIN {key}")).error(), Some("bad_argument"));
    ann.ok("SAY 0000-0000-0000-0000");
    assert_eq!(bob.next("chat")["text"], "0000-0000-0000-0000");
}

/// How many times `line` is answered with `answer` before it is refused as too fast.
fn tries_allowed(client: &mut Client, line: &str, answer: Option<&str>) -> usize {
    for tries in 0..FLOOD {
        match client.ask(line).error() {
            Some("too_fast") => return tries,
            other => assert_eq!(other, answer),
        }
    }
    panic!("{line} is never slowed down");
}

#[test]
fn wrong_keys_and_passwords_are_slowed_down_but_play_is_not() {
    let server = Server::start(&[]);
    let _host = join(&server, "ann den password=Sesame");
    for (guess, answer) in [
        ("RESUME 0000-0000-0000-0000", "bad_key"),
        ("LOGIN ann Sesame-seed", "bad_password"),
        ("JOIN bob den password=sesame", "bad_password"),
        ("WATCH den password=Barley", "bad_password"),
    ] {
        let mut guesser = server.json();
        assert!(tries_allowed(&mut guesser, guess, Some(answer)) >= 5);
        guesser.ok("JOIN");
    }
    server.json().ok("JOIN bob den password=Sesame");
}

#[test]
fn chat_is_rate_limited_and_what_is_refused_reaches_nobody() {
    let server = Server::start(&["--rules", "casino"]);
    let ((mut ann, _), (mut bob, _)) = (join(&server, "ann"), join(&server, "bob"));
    let said = tries_allowed(&mut ann, "SAY hello", None);
    assert!(said >= 5);
    assert_eq!(bob.ok("LOOK").0.iter().filter(|event| event["type"] == "chat").count(), said);
    ann.ok("BET 10");
}

#[test]
fn ignore_hides_one_players_chat_from_one_reader() {
    let server = Server::start(&["--rules", "casino"]);
    let [mut ann, mut bob, mut cy] = ["ann", "bob", "cy"].map(|name| join(&server, name).0);
    ann.ok("IGNORE BOB");
    bob.ok("SAY unwanted");
    assert_eq!(cy.next("chat")["text"], "unwanted");
    cy.ok("SAY wanted");
    assert_eq!(ann.next("chat")["text"], "wanted");

    ann.ok("IGNORE bob OFF");
    bob.ok("SAY forgiven");
    assert_eq!(ann.next("chat")["text"], "forgiven");
}

#[test]
fn ignore_outlasts_the_pests_new_name_and_the_readers_new_connection() {
    let server = Server::start(&["--rules", "casino"]);
    let [(mut ann, resume), (mut pest, _), (mut cy, _)] =
        ["ann", "pest", "cy"].map(|name| join(&server, name));
    ann.ok("IGNORE pest");
    let mut ann = server.json();
    ann.ok(&resume);
    pest.ok("JOIN angel");
    pest.ok("SAY unwanted");
    cy.ok("SAY wanted");
    assert_eq!(ann.next("chat")["text"], "wanted");
}
