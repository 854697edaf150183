//! The cost of each decision, and the ranking by it.

use serde_json::{Value, json};

use super::{Home, column, fields, play, register, stand, top};
use crate::harness::Client;

/// What an outside analyser gives for standing, hitting and doubling a hand such as `T,T,6`.
fn reference_values(hand: &str) -> [f64; 3] {
    let mut rows = include_str!("../../data/hand_values.csv").lines();
    let mut values = rows.find_map(|row| row.strip_prefix(hand)).unwrap().split(',').skip(1);
    [(); 3].map(|()| values.next().unwrap().parse().unwrap())
}

fn assert_near(actual: &Value, expected: f64) {
    assert!((actual.as_f64().unwrap() - expected).abs() < 1e-4, "{actual} is not {expected}");
}

fn best(client: &mut Client, _: &Value) -> String {
    client.ok("HINT").get("hint")["best"].as_str().unwrap().to_owned()
}

#[test]
fn a_mistake_costs_the_gap_between_the_hints_values() {
    let home = Home::new();
    let server = home.serve(&["--stack", "6H TC TD 9S 8C 6D TH TS"]);
    let (mut ann, _) = register(&server, "ann casino");
    ann.ok("BET 50");
    let values = ann.ok("HINT").get("hint")["values"].clone();
    let [standing, hitting, _] = reference_values("T,T,6");
    assert_near(&values["stand"], standing);
    assert_near(&values["hit"], hitting);
    ann.ok("HIT");
    assert_near(&home.account("ann", "casino")["cost"], 100.0 * (standing - hitting));

    // The same hand, played well. Of two rounds that cost x and 0, mean and error are both x / 2.
    play(&mut ann, "BET 10", stand);
    let account = home.account("ann", "casino");
    assert_eq!(fields(&account, "rounds decisions mistakes"), json!([2, 2, 1]));
    assert_near(&account["cost"], 50.0 * (standing - hitting));
    assert_near(&account["cost_error"], 50.0 * (standing - hitting));
}

#[test]
fn a_decision_that_times_out_is_graded_as_the_stand_that_it_becomes() {
    let home = Home::new();
    let server = home.serve(&["--stack", "6H 5C TC 6D TD"]);
    let (mut eleven, _) = register(&server, "eleven den casino players=2 turn=0.05");
    let (mut twenty, _) = register(&server, "twenty den");
    eleven.ok("BET 10");
    twenty.ok("BET 10");
    eleven.next("round_end");

    let [standing, _, doubling] = reference_values("5,6,6");
    let account = home.account("eleven", "casino");
    assert_eq!(fields(&account, "decisions mistakes"), json!([1, 1]));
    assert_near(&account["cost"], 100.0 * (doubling - standing));
    assert_eq!(fields(&home.account("twenty", "casino"), "decisions mistakes"), json!([1, 0]));
}

#[test]
fn skill_is_ranked_from_the_hundredth_round_with_the_best_player_first() {
    let home = Home::new();
    let server = home.serve(&["--rules", "casino min=1", "--seed", "1"]);
    let (mut idle, _) = register(&server, "idle one");
    let (mut sharp, _) = register(&server, "sharp two");
    (0..100).for_each(|_| drop(play(&mut idle, "BET 1", stand)));
    (0..99).for_each(|_| drop(play(&mut sharp, "BET 1", best)));
    assert_eq!(column(&top(&mut sharp, "skill"), "player"), json!(["idle"]));
    assert_eq!(column(&home.report(), "rank"), json!([1, null]));

    play(&mut sharp, "BET 1", best);
    let (board, report) = (top(&mut sharp, "skill"), home.report());
    assert_eq!(column(&board, "player"), json!(["sharp", "idle"]));
    assert_eq!(fields(&report[0], "player rank mistakes cost"), json!(["sharp", 1, 0, 0.0]));
    assert!(report[1]["cost"].as_f64() > Some(0.0));
    assert_eq!(fields(&board[1], "cost cost_error"), fields(&report[1], "cost cost_error"));
}
