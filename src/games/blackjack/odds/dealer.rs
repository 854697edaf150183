//! What a finished hand is worth against one up card.
//!
//! A round that the peek would have ended counts as worth nothing here. So cards can be drawn at
//! their plain chances, and one division at the end gives the value for a round that goes on.

use super::counts::{Counts, POINTS};
use super::finishes::{Finishes, LOWEST_STAND};
use crate::engine::Outcome;
use crate::games::blackjack::{Rules, Total};

/// The risk of a blackjack behind one up card. Each `shoe` here is what the player cannot see, so
/// it includes a hole card.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    /// The value of the card that would make it, if there is one.
    card: Option<u8>,
    peeks: bool,
}

impl Threat {
    pub fn new(rules: &Rules, up: u8) -> Self {
        let start = Total::default().plus(up, rules.aces);
        let makes_21 = |&points: &u8| start.plus(points, rules.aces).points == 21;
        let card = POINTS.into_iter().find(makes_21).filter(|_| rules.naturals);
        Self { card, peeks: rules.peeks() }
    }

    pub fn chance(self, shoe: &Counts) -> f64 {
        match self.card {
            Some(points) => shoe.chance(points),
            None => 0.0,
        }
    }

    /// The chance that the peek ends the round.
    pub fn peeked(self, shoe: &Counts) -> f64 {
        if self.peeks { self.chance(shoe) } else { 0.0 }
    }

    /// The value of a hand that wins `otherwise` unless the dealer has a blackjack.
    pub fn unless_blackjack(self, shoe: &Counts, otherwise: f64) -> f64 {
        let blackjack = self.chance(shoe);
        (1.0 - blackjack) * otherwise - (blackjack - self.peeked(shoe))
    }

    pub fn bust(self, shoe: &Counts) -> f64 {
        self.peeked(shoe) - 1.0
    }
}

pub struct Dealer {
    /// It lacks only the up card.
    pub shoe: Counts,
    pub threat: Threat,
    /// What a tie wins.
    tie: f64,
    finishes: Finishes,
}

impl Dealer {
    pub fn new(rules: &Rules, up: u8, shoe: Counts) -> Self {
        let tie = match rules.ties.outcome() {
            Outcome::Win => 1.0,
            Outcome::Push => 0.0,
            Outcome::Lose => -1.0,
        };
        Self { shoe, threat: Threat::new(rules, up), tie, finishes: Finishes::new(rules, up, shoe) }
    }

    /// The value of standing on `total`, which is no blackjack and not bust.
    pub fn stand(&mut self, shoe: &Counts, total: Total) -> f64 {
        // Count it as a win, and then take back the times that it is not.
        let (mut value, mut dealer) = (self.threat.unless_blackjack(shoe, 1.0), LOWEST_STAND);
        for &chance in &self.finishes.totals(shoe) {
            if dealer > total.points {
                value -= 2.0 * chance;
            } else if dealer == total.points {
                value -= (1.0 - self.tie) * chance;
            }
            dealer += 1;
        }
        value
    }
}
