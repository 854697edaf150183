//! One of a match's two players.

use std::time::Duration;

use crate::classroom::Competitor;
use crate::engine::{Chips, Net, Outcome, Score, Who};

/// How long a bot that was silent throughout its last match has for its first move. A whole clock
/// for each of its matches would hold the league up for an hour.
const ROLL_CALL: Duration = Duration::from_secs(2);

pub struct Side {
    /// Under the name that others see.
    pub who: Who,
    pub player: Competitor,
    /// The thinking time that it has left.
    pub clock: Duration,
    pub has_moved: bool,
    pub was_silent: bool,
    /// The hand in which it ran out of time, or was gone. It checks or folds from then on.
    pub out_since: Option<u32>,
    pub score: Score,
    pub last_net: Net,
}

impl Side {
    /// How long it may take over its next move.
    pub fn allowance(&self) -> Duration {
        if self.was_silent && !self.has_moved { self.clock.min(ROLL_CALL) } else { self.clock }
    }

    /// The hands after it is out take no time, and would overflow its connection.
    pub fn hears(&self, hand: u32) -> bool {
        self.out_since.is_none_or(|since| since == hand)
    }

    pub fn count(&mut self, (outcome, net): (Outcome, Net), chips: Chips) {
        (self.last_net, self.score.chips) = (net, Some(chips));
        match outcome {
            Outcome::Win => self.score.wins += 1,
            Outcome::Lose => self.score.losses += 1,
            Outcome::Push => self.score.pushes += 1,
        }
    }
}
