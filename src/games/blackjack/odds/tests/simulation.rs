//! The calculator and the engine share only their rules, so each checks the other.

use super::{analyse, assert_near};
use crate::testing::simulate as play;

fn check(rules: &str, rounds: u64) {
    let analysis = analyse(&format!("{rules} reshuffle=always"));
    let returns = play(&analysis, rounds);
    let error = returns.standard_error().unwrap();
    assert_near(returns.mean(), analysis.return_percent(), 3.5 * error, rules);
}

const PRESETS: [&str; 3] = ["classic", "simple", "casino"];

const ODD_RULES: [&str; 4] = [
    "classic aces=1 ties=dealer decks=8",
    "simple naturals=yes soft17=hit",
    "casino decks=1 ties=player resplit-aces=yes hands=3 pays=1:1",
    "casino decks=2 ties=dealer double=9-11 das=no hands=2 pays=6:5 soft17=hit",
];

#[test]
fn the_presets_return_what_is_calculated() {
    PRESETS.iter().for_each(|rules| check(rules, 500_000));
}

#[test]
fn odd_rules_return_what_is_calculated() {
    ODD_RULES.iter().for_each(|rules| check(rules, 300_000));
}

#[test]
fn a_shoe_that_runs_dry_is_refilled() {
    let analysis = analyse("casino decks=1 hands=2 reshuffle=0");
    let returns = play(&analysis, 100_000);
    assert_eq!(returns.count(), 100_000);
    assert_near(returns.mean(), analysis.return_percent(), 1.5, "dealt to the last card");
}
