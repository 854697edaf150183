//! A hand's share of the pot, on average over the cards that may come. The work is bounded.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::moves::Position;
use super::ranking::{Holding, Strength};
use super::seal::DECK_SIZE;
use crate::cards::Card;

/// For figures that people read. The standard error is at most 0.8 points.
const DEALS_FOR_PEOPLE: usize = 4000;

/// The same question gets the same answer, and so the answer depends on no hidden card.
fn fixed_rng() -> impl Rng {
    Xoshiro256PlusPlus::seed_from_u64(0)
}

/// The chances of hands that are all face up.
pub fn chances(holes: &[[Card; 2]], board: &[Card]) -> Vec<f64> {
    let shares = shares(holes, board, DEALS_FOR_PEOPLE, &mut fixed_rng());
    shares.into_iter().map(rounded).collect()
}

/// Each hand's share: exact if there are no more boards than `deals`, or else from so many of them.
pub fn shares(holes: &[[Card; 2]], board: &[Card], deals: usize, rng: &mut impl Rng) -> Vec<f64> {
    let mut unseen = Unseen::beside(holes.as_flattened(), board);
    let (mut shares, mut boards) = (vec![0.0; holes.len()], 0.0);
    let (known, mut strengths) = (Holding::of(board), Vec::with_capacity(holes.len()));
    let mut try_out = |rest: &[Card]| {
        let board = known.with(rest);
        strengths.clear();
        strengths.extend(holes.iter().map(|hole| board.with(hole).strength()));
        let best = strengths.iter().max().copied();
        let is_best = |strength: &Strength| Some(*strength) == best;
        let each = 1.0 / strengths.iter().filter(|strength| is_best(strength)).count() as f64;
        for (share, strength) in shares.iter_mut().zip(&strengths) {
            *share += if is_best(strength) { each } else { 0.0 };
        }
        boards += 1.0;
    };
    let left = unseen.cards.len();
    match 5 - board.len() {
        0 => try_out(&[]),
        1 if deals >= left => unseen.cards.chunks(1).for_each(try_out),
        2 if deals >= left * (left - 1) / 2 => {
            for (index, &turn) in unseen.cards.iter().enumerate() {
                unseen.cards[..index].iter().for_each(|&river| try_out(&[turn, river]));
            }
        }
        missing => (0..deals).for_each(|_| try_out(unseen.draw(missing, rng))),
    }
    shares.into_iter().map(|share| share / boards).collect()
}

/// The share of `hole` against as many random hands as there are opponents.
pub fn against_random(hole: [Card; 2], turn: &Position, deals: usize, rng: &mut impl Rng) -> f64 {
    let mut unseen = Unseen::beside(&hole, &turn.board);
    let (known, missing) = (Holding::of(&turn.board), 5 - turn.board.len());
    let shares = (0..deals).map(|_| {
        let drawn = unseen.draw(missing + 2 * usize::from(turn.opponents), rng);
        let board = known.with(&drawn[..missing]);
        let (own, mut winners) = (board.with(&hole).strength(), 1.0);
        for other in drawn[missing..].chunks(2) {
            match board.with(other).strength() {
                theirs if theirs > own => return 0.0,
                theirs if theirs == own => winners += 1.0,
                _ => {}
            }
        }
        1.0 / winners
    });
    shares.sum::<f64>() / deals as f64
}

/// What `HINT` answers. Both run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub equity: f64,
    /// The equity at which a call breaks even.
    pub pot_odds: f64,
    pub opponents: u8,
}

impl Hint {
    pub fn new(hole: [Card; 2], turn: &Position) -> Self {
        let equity = rounded(against_random(hole, turn, DEALS_FOR_PEOPLE, &mut fixed_rng()));
        Self { equity, pot_odds: rounded(turn.pot_odds()), opponents: turn.opponents }
    }
}

fn rounded(share: f64) -> f64 {
    (share * 10_000.0).round() / 10_000.0
}

/// Cards to draw from. Those drawn go back only when the rest run short, which evens out the luck.
struct Unseen {
    cards: Vec<Card>,
    drawn: usize,
}

impl Unseen {
    fn beside(holes: &[Card], board: &[Card]) -> Self {
        let mut cards = Card::in_order(DECK_SIZE);
        cards.retain(|card| !holes.contains(card) && !board.contains(card));
        Self { cards, drawn: 0 }
    }

    fn draw(&mut self, count: usize, rng: &mut impl Rng) -> &[Card] {
        let cards = self.cards.as_mut_slice();
        let start = if self.drawn + count > cards.len() { 0 } else { self.drawn };
        self.drawn = start + count;
        for index in start..self.drawn {
            cards.swap(index, rng.random_range(index as u32..cards.len() as u32) as usize);
        }
        &cards[start..self.drawn]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cards;

    fn chances_of(holes: &str, board: &str) -> Vec<f64> {
        chances(cards(holes).as_chunks().0, &cards(board))
    }

    #[test]
    fn from_the_flop_on_the_chances_are_exact() {
        // Seven of the nine hearts make the flush without filling the set, among 44 cards.
        let [draw, set] = [7.0 / 44.0, 37.0 / 44.0].map(rounded);
        assert_eq!(chances_of("AH KH 9C 9S", "9D 7H 2H 4C"), [draw, set]);
        // Only the last two kings win: one pair of cards in 990.
        assert_eq!(chances_of("AH AD KH KD", "AC 7S 2C")[1], rounded(1.0 / 990.0));
        assert_eq!(chances_of("2H 3D 2C 3C 4D 4H", "AS KS QS JS TS"), [rounded(1.0 / 3.0); 3]);
    }

    #[test]
    fn before_the_flop_they_are_close() {
        // Aces have 81.3% against kings of the other two suits.
        assert!((chances_of("AH AD KC KS", "")[0] - 0.813).abs() < 0.015);
    }
}
