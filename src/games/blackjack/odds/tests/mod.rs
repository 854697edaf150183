//! The calculator against outside figures, brute force and the simulator, and at the edges.

mod brute_force;
mod decisions;
mod reference;
mod simulation;

use super::Analysis;
use crate::games::blackjack::{Decision, Hand, Move, Rules};
use crate::games::{self};
use crate::testing::cards;

fn rules(text: &str) -> Rules {
    let Ok(games::Rules::Blackjack(rules)) = text.parse() else { panic!("{text}") };
    rules
}

fn analyse(text: &str) -> Analysis {
    Analysis::new(&rules(text))
}

/// A decision from ranks alone, as in `"A 7"` against `"T"`.
fn decision(rules: &Rules, hand: &str, up: &str, moves: &[Move]) -> Decision {
    let card = |rank: &str| cards(&format!("{rank}S"))[0];
    let hand: Vec<_> = hand.split(' ').map(card).collect();
    let moves = moves.iter().copied().collect();
    Decision { hand: Hand::of(&hand, rules.aces), up: card(up), moves, splits: 0 }
}

/// The move that the simulator would make.
fn best(analysis: &Analysis, decision: &Decision) -> Move {
    analysis.best(decision).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64, what: impl std::fmt::Debug) {
    assert!((found - expected).abs() <= tolerance, "{what:?}: {found}, expected {expected}");
}
