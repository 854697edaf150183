//! How much of a hand's result was the fall of the cards.

use rand::Rng;

use super::equity;
use super::hand::Hand;
use super::street::Street;

/// An equity is estimated from so many boards for each big blind that it is multiplied by. The
/// sampling then adds little to a match's error, and it adds nothing to the mean.
const BOARDS_A_BLIND: f64 = 6.0;
const MOST_BOARDS: f64 = 400.0;

/// The big blinds that luck gave the first player of a heads-up hand, and so took from the second:
/// at each deal, the pot times the change in their equity. Its mean is zero however anyone plays.
pub fn luck(hand: &Hand, rng: &mut impl Rng) -> f64 {
    let (holes, big) = ([hand.hole(0), hand.hole(1)], hand.opening.stakes().big.tenths() as f64);
    let pot =
        |deal: usize| hand.pots_dealt_to.get(deal).map_or(0.0, |pot| pot.tenths() as f64 / big);
    // Each equity is gained at one deal and given up at the next, so a street on which nobody bets
    // needs none.
    let terms = Street::ALL.iter().enumerate().map(|(deal, street)| {
        let weight = pot(deal) - pot(deal + 1);
        let boards = (weight.abs() * BOARDS_A_BLIND).min(MOST_BOARDS).ceil() as usize;
        if boards == 0 {
            return 0.0;
        }
        weight * equity::shares(&holes, &hand.board()[..street.board_size()], boards, rng)[0]
    });
    terms.sum::<f64>() - pot(0) / 2.0
}
