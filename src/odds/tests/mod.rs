//! The calculator against outside figures, brute force and the simulator, and at the edges.

mod brute_force;
mod decisions;
mod reference;
mod simulation;

use super::Analysis;
use crate::game::blackjack::{Decision, Hand, Rules};
use crate::game::{self, Move};
use crate::testing::cards;

fn rules(text: &str) -> Rules {
    *text.parse::<game::Rules>().unwrap().blackjack().unwrap()
}

fn analyse(text: &str) -> Analysis {
    Analysis::new(&rules(text))
}

/// A decision from ranks alone, as in `"A 7"` against `"T"`.
fn decision(rules: &Rules, hand: &str, up: &str, moves: &[Move]) -> Decision {
    let card = |rank: &str| cards(&format!("{rank}S"))[0];
    let hand: Vec<_> = hand.split(' ').map(card).collect();
    let moves = moves.iter().copied().collect();
    Decision { hand: Hand::of(&hand, rules.aces), up: card(up), moves }
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64, what: impl std::fmt::Debug) {
    assert!((found - expected).abs() <= tolerance, "{what:?}: {found}, expected {expected}");
}
