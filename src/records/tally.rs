use serde::{Deserialize, Serialize};

use crate::engine::{Net, RoundResult};

/// The results of some of a player's rounds: those that are ranked, or those in one room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub rounds: u32,
    /// Hands, so a split round counts more than one.
    pub wins: u32,
    pub losses: u32,
    pub pushes: u32,
    pub net: Net,
}

impl Tally {
    pub const ZERO: Self = Self { rounds: 0, wins: 0, losses: 0, pushes: 0, net: Net::ZERO };

    /// The tally after one more round.
    pub fn after(self, RoundResult { wins, losses, pushes, net, .. }: RoundResult) -> Self {
        let [wins, losses, pushes] = [wins, losses, pushes].map(u32::from);
        self.plus(Self { rounds: 1, wins, losses, pushes, net })
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            rounds: self.rounds.saturating_add(other.rounds),
            wins: self.wins.saturating_add(other.wins),
            losses: self.losses.saturating_add(other.losses),
            pushes: self.pushes.saturating_add(other.pushes),
            net: self.net + other.net,
        }
    }
}
