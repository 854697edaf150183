//! How much of a hand's result was the fall of the cards.
//!
//! At each deal, luck is the change in a player's equity times what is at stake: the pot, and the
//! bets that such a pot has led to in the earlier hands of the match. The change has a mean of zero
//! and its weight is fixed before the cards are seen, so luck's mean is zero however anyone plays.

use rand::Rng;

use super::equity;
use super::hand::Hand;
use super::street::Street;
use crate::engine::Chips;

/// An equity is estimated from so many boards for each big blind in the pot. The sampling then adds
/// little to a match's error, and it adds nothing to the mean.
const BOARDS_A_BLIND: f64 = 6.0;
const FEWEST_BOARDS: f64 = 44.0;
const MOST_BOARDS: f64 = 300.0;
/// The bets to come are taken for at most so many pots.
const MOST_GROWTH: f64 = 12.0;
/// Keeps the first few hands from deciding the growth.
const DOUBT: f64 = 10.0;

/// What one heads-up match has shown so far, for each deal of a hand.
#[derive(Default)]
pub struct Luck([Growth; 4]);

/// A least-squares fit of what the pot alone leaves unexplained.
#[derive(Default)]
struct Growth {
    products: f64,
    squares: f64,
}

impl Growth {
    fn pots(&self) -> f64 {
        (self.products / (self.squares + DOUBT)).clamp(0.0, MOST_GROWTH)
    }
}

impl Luck {
    /// The big blinds that luck gave the first player dealt, who `won` so many in all.
    pub fn of(&mut self, hand: &Hand, won: f64, rng: &mut impl Rng) -> f64 {
        let blinds =
            |chips: Chips| chips.tenths() as f64 / hand.opening.stakes().big.tenths() as f64;
        let all: f64 = hand.opening.stacks.iter().map(|&(_, stack)| blinds(stack)).sum();
        let holes = [hand.hole(0), hand.hole(1)];
        let (mut before, mut in_pots, mut swings) = (0.5, 0.0, [0.0; 4]);
        for ((street, &pot), swing) in Street::ALL.iter().zip(&hand.pots_dealt_to).zip(&mut swings)
        {
            let (pot, board) = (blinds(pot), &hand.board()[..street.board_size()]);
            let boards = (pot * BOARDS_A_BLIND).clamp(FEWEST_BOARDS, MOST_BOARDS) as usize;
            let equity = equity::shares(&holes, board, boards, rng)[0];
            in_pots += pot * (equity - before);
            // A pot cannot grow by more than is left to bet.
            *swing = pot.min((all - pot) / 3.0) * (equity - before);
            before = equity;
        }
        let mut luck = in_pots;
        for (growth, swing) in self.0.iter_mut().zip(swings) {
            luck += growth.pots() * swing;
            growth.products += swing * (won - in_pots);
            growth.squares += swing * swing;
        }
        luck
    }
}
