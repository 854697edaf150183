//! Names, keys, chips, scores and past rounds.

use serde_json::json;

use super::{Home, WINNING_CARDS, column, fields, history, play, register, resume, stand, top};
use crate::harness::{Server, cardroom};

#[test]
fn a_registration_outlives_the_server_with_chips_and_a_score_for_each_game() {
    let home = Home::new();
    let server = home.serve(&["--stack", WINNING_CARDS]);
    let (mut ann, key) = register(&server, "ann casino");
    play(&mut ann, "BET 25", stand);
    play(&mut ann, "JOIN ann classic", stand);
    play(&mut ann, "JOIN ann other classic", stand);
    drop(server);

    let server = home.serve(&[]);
    assert_eq!(server.json().ask("JOIN ANN").error(), Some("name_taken"));
    let mut ann = resume(&server, &key);
    ann.ok("LEAVE");
    let reply = ann.ok("SCORE");
    let scores = reply.get("score")["scores"].as_array().unwrap();
    assert_eq!(column(scores, "game"), json!(["classic", "casino"]));
    assert_eq!(column(scores, "wins"), json!([2, 1]));
    assert_eq!(column(scores, "chips"), json!([null, 1025]));
}

#[test]
fn only_the_latest_key_works_and_none_is_in_the_database_or_the_log() {
    let home = Home::new();
    let mut command = cardroom();
    let mut server =
        Server::spawn(command.args(["--port", "0", "--db", &home.db]).env("RUST_LOG", "trace"));
    let mut player = server.json();
    let keys = ["JOIN Winifred casino", "REGISTER", "REGISTER"]
        .map(|command| player.ok(command).get("key")["key"].as_str().unwrap().to_owned());
    let answers = keys.each_ref().map(|key| server.json().ask(&format!("RESUME {key}")));
    assert_eq!(answers.each_ref().map(|a| a.error()), [Some("bad_key"), Some("bad_key"), None]);

    let on_disk = || home.files().into_values().flatten().map(char::from).collect::<String>();
    for written in [on_disk(), server.stop(), on_disk()] {
        assert!(written.contains("Winifred"));
        for key in &keys {
            assert!(!written.contains(key) && !written.contains(&key.replace('-', "")));
        }
    }
}

#[test]
fn guests_are_neither_ranked_nor_reported() {
    let home = Home::new();
    let server = home.serve(&[]);
    let mut guest = server.json();
    guest.ok("JOIN guest casino");
    (0..20).for_each(|_| drop(play(&mut guest, "BET 10", stand)));
    assert!(top(&mut guest, "wins").is_empty());
    assert_eq!(guest.ask("HISTORY").error(), Some("not_registered"));
    guest.ok("QUIT");
    assert!(home.report().is_empty());
}

#[test]
fn an_unrated_room_starts_afresh_and_changes_nothing() {
    let home = Home::new();
    let server = home.serve(&["--stack", WINNING_CARDS]);
    let (mut ann, _) = register(&server, "ann casino");
    play(&mut ann, "BET 25", stand);
    let before = (home.report(), history(&mut ann, 10));

    assert_eq!(ann.ok("JOIN ann den casino decks=2").get("joined")["rated"], false);
    let end = play(&mut ann, "BET 500", stand);
    assert_eq!(fields(&end["scores"][0], "wins chips"), json!([1, 1500]));
    assert_eq!((home.report(), history(&mut ann, 10)), before);
    ann.ok("JOIN ann casino");
    assert_eq!(fields(&ann.ok("SCORE").get("score")["scores"][0], "wins chips"), json!([1, 1025]));
}

#[test]
fn top_ranks_by_winnings_or_wins_and_a_rebuy_gains_nothing() {
    let home = Home::new();
    // Each room deals 17 against 20 twice, and then a winning hand.
    let stack = format!("TH 9C 8D KS QH 9D 8C JS {WINNING_CARDS}");
    let server = home.serve(&["--stack", &stack]);
    let (mut reckless, _) = register(&server, "reckless one casino");
    play(&mut reckless, "BET 500", stand);
    play(&mut reckless, "BET 500", stand);
    reckless.ok("REBUY");
    assert_eq!(fields(&home.account("reckless", "casino"), "chips rebuys"), json!([1000, 1]));
    play(&mut reckless, "BET 100", stand);
    let (mut careful, _) = register(&server, "careful two casino");
    play(&mut careful, "BET 10", stand);

    let by_chips = top(&mut careful, "chips");
    assert_eq!(column(&by_chips, "player"), json!(["careful", "reckless"]));
    assert_eq!(column(&by_chips, "net"), json!([-10, -900]));
    assert_eq!(column(&by_chips, "chips"), json!([990, 1100]));
    let by_wins = top(&mut careful, "wins");
    assert_eq!(column(&by_wins, "player"), json!(["reckless", "careful"]));
    assert_eq!(column(&by_wins, "wins"), json!([1, 0]));
}

#[test]
fn history_has_the_cards_the_moves_and_the_shoe() {
    let home = Home::new();
    let server = home.serve(&["--stack", "7H 8C 8D TS 3H 9D 8H"]);
    let (mut ann, key) = register(&server, "ann casino");
    let commitment = ann.ok("BET 20").get("shuffle")["commitment"].clone();
    for command in ["SPLIT", "DOUBLE", "STAND"] {
        ann.ok(command);
    }
    drop(server);

    let server = home.serve(&[]);
    let [round] = &history(&mut resume(&server, &key), 10)[..] else { panic!("one was played") };
    let hands = json!([
        {"outcome": "win", "cards": ["8C", "3H", "9D"]},
        {"outcome": "lose", "cards": ["8D", "8H"]},
    ]);
    assert_eq!(fields(round, "hands dealer"), json!([hands, ["7H", "TS"]]));
    assert_eq!(fields(round, "moves net"), json!([["split", "double", "stand"], 40 - 20]));
    assert_eq!(fields(round, "game room commitments"), json!(["casino", "casino", [commitment]]));
}

#[test]
fn the_latest_thousand_rounds_are_kept_and_the_totals_of_all() {
    let home = Home::new();
    let server = home.serve(&["--rules", "casino min=1", "--seed", "1"]);
    let (mut ann, _) = register(&server, "ann");
    let ends: Vec<_> = (0..1005).map(|_| play(&mut ann, "BET 1", stand)).collect();
    let scores: Vec<_> = ends.iter().rev().map(|end| end["scores"][0].clone()).collect();

    let kept = history(&mut ann, 5000);
    assert_eq!(column(&kept, "number"), json!((6..=1005).rev().collect::<Vec<_>>()));
    assert_eq!(column(&kept, "net"), column(&scores[..1000], "net"));
    let (account, totals) = (home.account("ann", "casino"), "wins losses pushes chips");
    assert_eq!(account["rounds"], 1005);
    assert_eq!(fields(&account, totals), fields(&scores[0], totals));
}
