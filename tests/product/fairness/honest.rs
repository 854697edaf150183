//! Whatever an honest server writes, to whoever, verifies.

use serde_json::Value;

use super::party::{Party, Recorder, seeded_server, transcript, verify};
use crate::harness::Server;

fn verified(events: &[Value]) -> String {
    verify(transcript(events)).unwrap_or_else(|fault| panic!("{fault}"))
}

/// For a reader who saw every shoe from its shuffle to its reveal.
fn assert_all_checked(reader: &Recorder) {
    let turned_up = reader.all("battle").flat_map(|b| b["cards"].as_object().unwrap().values());
    let cards =
        reader.all("card").count() + turned_up.map(|c| c.as_array().unwrap().len()).sum::<usize>();
    let (said, shoes) = (verified(&reader.seen), reader.all("shuffle").count());
    assert!(said.starts_with(&format!("Checked {shoes} shoe")), "{shoes}: {said}");
    assert!(said.ends_with(&format!("({cards} seen).\n")), "{cards}: {said}");
}

fn play_war_to_the_end(player: &mut Recorder) {
    let games = player.all("round_end").count();
    player.ok("AUTO");
    while player.all("round_end").count() == games {
        player.catch_up();
    }
}

#[test]
fn every_kind_of_blackjack_verifies() {
    for rules in [
        "classic",
        "simple",
        "classic aces=1 decks=2 reshuffle=0",
        "casino decks=2 soft17=hit double=10-11 resplit-aces=yes pays=6:5",
        "casino reshuffle=always",
    ] {
        let server = seeded_server();
        let mut party = Party::seat(&server, 3, rules);
        party.players[1].ok("CUT luck");
        party.play_until(|first| first.all("round_end").count() == 30);
        assert_all_checked(&party.disband());
    }
}

#[test]
fn every_move_and_a_house_player_verify() {
    let server = seeded_server();
    let mut party = Party::seat(&server, 2, "casino min=1");
    party.players[0].ok("BOT");
    let moves = ["split", "double", "surrender", "insure"];
    party.play_until(|first| moves.iter().all(|&name| first.count("move", name) > 1));
    assert_all_checked(&party.disband());
}

#[test]
fn a_refill_without_discards_verifies() {
    let server = seeded_server();
    let mut party = Party::seat(&server, 7, "casino decks=1 reshuffle=always min=1");
    party.stand_on = 21;
    party.play_until(|first| first.seen.iter().rev().take(20).any(|e| e["discards"] == true));
    let first = party.disband();
    // Ten cards that covered the hole card, and a new deck.
    assert_eq!(first.last("shuffle")["cards"], 10 + 52);
    assert_all_checked(&first);
}

#[test]
fn whoever_arrives_at_any_moment_can_verify_the_rest() {
    for rules in ["casino decks=1 reshuffle=0", "classic reshuffle=4"] {
        let server = seeded_server();
        let mut party = Party::seat(&server, 3, rules);
        let mut watchers = Vec::new();
        while party.first().count("discards", true) < 2 || party.first().open_turn().is_some() {
            party.step();
            watchers.push(Recorder::entering(&server, "WATCH den"));
        }
        let shoes = party.first().all("reveal").count();
        party.play_until(|first| first.all("reveal").count() >= shoes + 2);

        for mut watcher in watchers {
            watcher.ok("LEAVE");
            let said = verified(&watcher.seen);
            assert!(said.starts_with("Checked"), "{said}");
            // `joined` says what `table` does of the shoe, and nothing of the round.
            let table = watcher.seen.iter().position(|event| event["type"] == "table").unwrap();
            let line = &mut watcher.seen[table];
            (line["type"], line["player"]) = ("joined".into(), "late".into());
            (line["seat"], line["resumed"]) = (4.into(), false.into());
            assert!(verified(&watcher.seen).starts_with("Checked"));
            // Whoever switches to JSON in mid-session is told neither.
            watcher.seen.remove(table);
            assert!(verified(&watcher.seen).starts_with("Checked"));
        }
    }
}

#[test]
fn a_player_who_sits_down_in_mid_round_has_that_round_checked_too() {
    let server = seeded_server();
    let mut party = Party::seat(&server, 2, "casino");
    party.play_until(|first| first.all("round").count() > 2 && first.open_turn().is_some());
    party.players.push(Recorder::entering(&server, "JOIN late den"));
    party.play_until(|first| first.all("round_end").count() > 5);
    let mut late = party.players.pop().unwrap();
    party.disband();
    late.ok("LEAVE");
    // All but the hole card that was drawn before they came.
    let cards = late.all("card").count() - 1;
    let expected = format!("Checked 1 shoe: every card matches its seed ({cards} seen).\n");
    assert_eq!(verified(&late.seen), expected);
}

#[test]
fn a_hand_resumed_on_a_new_connection_verifies_alone_and_after_the_old_one() {
    let server = seeded_server();
    let mut party = Party::seat(&server, 1, "casino");
    party.play_until(|first| first.all("round").count() > 2 && first.open_turn().is_some());
    let resume = format!("RESUME {}", party.first().last("key")["key"].as_str().unwrap());
    let mut old = std::mem::replace(&mut party.players[0], Recorder::entering(&server, &resume));
    old.read_to_the_end();
    party.play_until(|first| first.all("round_end").count() > 2);
    let new = party.disband();

    assert!(verified(&new.seen).starts_with("Checked 1 shoe:"));
    let cards = old.all("card").count() + new.all("card").count() - 1;
    let both = verified(&[old.seen, new.seen].concat());
    assert_eq!(both, format!("Checked 1 shoe: every card matches its seed ({cards} seen).\n"));
}

#[test]
fn a_round_verifies_when_a_guest_comes_back_to_it_under_another_name() {
    for (game, opening, moves) in [
        ("simple", None, &["STAND"][..]),
        ("casino", Some("BET 10"), &["DECLINE"]),
        ("war battles=3", None, &["FLIP"; 3]),
        ("poker", None, &["ALLIN"]),
    ] {
        let server = seeded_server();
        let Party { players, .. } = Party::seat(&server, 2, game);
        let Ok([mut dropped, mut other]) = <[_; 2]>::try_from(players) else { unreachable!() };
        if let Some(bet) = opening {
            dropped.ok(bet);
            other.ok(bet);
        }
        let resume = format!("RESUME {}", dropped.last("key")["key"].as_str().unwrap());
        dropped.hang_up();
        let _namesake = Recorder::entering(&server, "JOIN p1 elsewhere");
        let mut back = Recorder::entering(&server, &resume);
        other.catch_up();
        let (joined, since) = (other.last("joined"), other.seen.len());
        assert_eq!([&joined["was"], &joined["player"]], ["p1", "p12"], "{game}");

        if game == "poker" {
            other.ok("CALL");
        }
        for command in moves {
            back.ok(command);
            other.ok(command);
        }
        assert_eq!(other.all("round_end").count(), 1, "{game}");
        let rest = transcript(&other.seen[since..]);
        assert!(rest.contains(r#""p12""#) && !rest.contains(r#""p1""#), "{rest}");
        let recap = other.ok("RECAP").get("recap").clone();
        assert!(recap["events"].as_array().unwrap().iter().any(|event| event["was"] == "p1"));
        back.ok("LEAVE");
        other.ok("LEAVE");
        assert!(verified(&other.seen).starts_with("Checked 1 shoe:"), "{game}");
    }
}

#[test]
fn several_rooms_and_names_in_a_row_verify() {
    let server = seeded_server();
    let mut party = Party::seat(&server, 1, "classic");
    for join in ["JOIN p1 casino", "JOIN p1 den simple", "JOIN other den", "JOIN other classic"] {
        party.players[0].ok("CUT left-behind");
        party.step();
        party.finish_round();
        party.players[0].ok(join);
    }
    assert_all_checked(&party.disband());
}

#[test]
fn war_verifies_against_the_dealer_and_after_a_forfeit() {
    let server = seeded_server();
    let mut zoe = Recorder::entering(&server, "JOIN zoe den war aces=low turn=0");
    zoe.ok("CUT onward");
    zoe.ok("DEAL");
    play_war_to_the_end(&mut zoe);
    let mut abe = Recorder::entering(&server, "JOIN abe den");
    zoe.ok("AGAIN");
    for _ in 0..10 {
        zoe.ok("FLIP");
        abe.ok("FLIP");
    }
    abe.ok("LEAVE");
    zoe.ok("LEAVE");
    assert!(zoe.count("wars", 1) > 0 && zoe.count("reason", "forfeit") > 0);
    assert_all_checked(&zoe);
    assert_all_checked(&abe);
}

#[test]
fn war_verifies_for_those_who_arrive_in_mid_game() {
    let server = seeded_server();
    let mut zoe = Recorder::entering(&server, "JOIN zoe den war turn=0");
    zoe.ok("DEAL");
    (0..5).for_each(|_| drop(zoe.ok("FLIP")));
    let latecomers = ["WATCH den", "JOIN abe den"].map(|entry| Recorder::entering(&server, entry));
    play_war_to_the_end(&mut zoe);
    for mut late in latecomers {
        late.catch_up();
        assert!(verified(&late.seen).starts_with("Checked 1 shoe:"));
    }
}

#[test]
fn a_round_made_void_by_a_shutdown_verifies() {
    let mut server = seeded_server();
    let mut party = Party::seat(&server, 1, "casino");
    party.play_until(|first| first.open_turn().is_some());
    server.stop();
    party.players[0].read_to_the_end();
    assert_eq!(party.first().count("code", "void"), 1);
    assert_all_checked(party.first());
}

#[test]
fn a_shoe_that_is_never_revealed_is_named_and_not_counted() {
    let server = seeded_server();
    let mut party = Party::seat(&server, 1, "classic");
    let refusal = verify(transcript(&party.first().seen)).unwrap_err();
    assert!(refusal.contains("no shoe could be checked"), "{refusal}");

    party.play_until(|first| first.all("shuffle").count() == 2);
    let in_play = &party.first().last("shuffle")["commitment"].as_str().unwrap()[..8];
    let said = verified(&party.first().seen);
    assert!(said.starts_with("Checked 1 shoe:"), "{said}");
    assert!(said.contains(&format!("Not counted: shoe 2 ({in_play}) is never revealed")), "{said}");
}

#[test]
fn a_stacked_shoe_fails() {
    let server = Server::start(&["--seed", "1", "--stack", "3C 3S 7H 3D"]);
    let fault = verify(transcript(&Party::seat(&server, 1, "classic").disband().seen)).unwrap_err();
    assert!(fault.contains("shoe 1") && fault.contains("but 3C was dealt"), "{fault}");
}
