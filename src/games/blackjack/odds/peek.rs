//! What the player learns when the dealer peeks and the round goes on.

use super::counts::{Counts, POINTS, each_value};
use crate::games::blackjack::{Rules, Total};

/// The value of the card that makes a blackjack with `up`, if there is one.
pub fn blackjack_card(rules: &Rules, up: u8) -> Option<u8> {
    let start = Total::default().plus(up, rules.aces);
    POINTS.into_iter().find(|&points| rules.naturals && start.plus(points, rules.aces).points == 21)
}

/// The dealer's look at the hole card. Each `shoe` here includes that card.
#[derive(Clone, Copy)]
pub struct Peek {
    /// `None` where the dealer does not peek.
    looks_for: Option<u8>,
}

impl Peek {
    pub fn new(rules: &Rules, up: u8) -> Self {
        Self { looks_for: blackjack_card(rules, up).filter(|_| rules.is_casino()) }
    }

    /// The chance that the peek ends the round.
    pub fn chance(self, shoe: Counts) -> f64 {
        self.looks_for.map_or(0.0, |points| shoe.chance(points))
    }

    /// The chance that the player's next card is worth `points`, by Bayes' rule: ruling out one
    /// value for the hole card makes that value a little likelier everywhere else.
    pub fn draw_chance(self, shoe: Counts, points: u8) -> f64 {
        let plays_on = |shoe| 1.0 - self.chance(shoe);
        shoe.chance(points) * plays_on(shoe.without(points)) / plays_on(shoe)
    }

    /// The cards that the player may draw next, each with its chance.
    pub fn draws(self, shoe: Counts) -> impl Iterator<Item = (u8, f64)> {
        let chances = each_value(|points| self.draw_chance(shoe, points));
        POINTS.zip(chances).filter(|&(_, chance)| chance > 0.0)
    }
}
