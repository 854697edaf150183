use serde::{Deserialize, Serialize};

use super::{Chips, Net, RoundResult};

/// A player's chips and score in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// Includes whatever is staked and not yet settled.
    pub chips: Chips,
    /// All winnings less all losses. A rebuy does not change it.
    pub net: Net,
    pub rounds: u32,
    /// Hands, so a split round counts more than one.
    pub wins: u32,
    pub losses: u32,
    pub pushes: u32,
    pub rebuys: u32,
}

impl Standing {
    pub const NEW: Self = Self {
        chips: Chips::BUY_IN,
        net: Net::ZERO,
        rounds: 0,
        wins: 0,
        losses: 0,
        pushes: 0,
        rebuys: 0,
    };

    /// The standing after one more round.
    pub fn after(self, result: RoundResult) -> Self {
        Self {
            chips: self.chips.after(result.net),
            net: self.net + result.net,
            rounds: self.rounds.saturating_add(1),
            wins: self.wins.saturating_add(result.wins.into()),
            losses: self.losses.saturating_add(result.losses.into()),
            pushes: self.pushes.saturating_add(result.pushes.into()),
            rebuys: self.rebuys,
        }
    }

    /// In a knockout: they have been dealt in, and have chips left.
    pub fn is_in_the_running(self) -> bool {
        self.rounds > 0 && !self.chips.is_zero()
    }

    pub fn rebought(self) -> Self {
        Self { chips: Chips::BUY_IN, rebuys: self.rebuys.saturating_add(1), ..self }
    }
}
