//! How much of a hand's result was the fall of the cards.

use rand::Rng;

use super::equity;
use super::hand::Hand;
use super::street::Street;

/// Enough for the sampling to add little to a match's error. It adds nothing to the mean.
const DEALS: usize = 300;

/// The chips that luck gave the first player of a heads-up hand, and so took from the second: at
/// each deal, the pot times the change in their equity. Its mean is zero however anyone plays.
pub fn luck(hand: &Hand, rng: &mut impl Rng) -> f64 {
    let holes = [hand.hole(0), hand.hole(1)];
    let mut before = 0.5;
    let gains = Street::ALL.iter().zip(&hand.pots_dealt_to).map(|(street, pot)| {
        let after = equity::shares(&holes, &hand.board()[..street.board_size()], DEALS, rng)[0];
        pot.tenths() as f64 / 10.0 * (after - std::mem::replace(&mut before, after))
    });
    gains.sum()
}
