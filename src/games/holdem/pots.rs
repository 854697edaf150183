//! The main pot and the side pots, which follow from what each player has paid.

use super::betting::Betting;
use super::ranking::Strength;
use crate::engine::Chips;

#[derive(Debug, PartialEq)]
pub struct Pot {
    pub amount: Chips,
    /// The live players who paid into all of it, from the button's left.
    pub contenders: Vec<usize>,
}

/// All that a player who has paid `level` can win.
pub fn up_to(betting: &Betting, level: Chips) -> Chips {
    betting.players.iter().map(|stack| stack.paid.min(level)).sum()
}

/// The main pot comes first.
pub fn of(betting: &Betting) -> Vec<Pot> {
    let paid = |player: usize| betting.players[player].paid;
    let mut levels: Vec<_> = betting.live().map(paid).collect();
    levels.sort_unstable();
    levels.dedup();
    let mut below = Chips::ZERO;
    let pots = levels.into_iter().map(|level| {
        let total = up_to(betting, level);
        Pot {
            amount: total.saturating_sub(std::mem::replace(&mut below, total)),
            contenders: betting.live().filter(|&player| paid(player) >= level).collect(),
        }
    });
    pots.collect()
}

impl Pot {
    /// The best of its contenders' hands, where `shown` has those that are face up.
    pub fn best(&self, shown: &[Option<Strength>]) -> Option<Strength> {
        self.contenders.iter().filter_map(|&player| shown[player]).max()
    }

    /// Each winner's share. Odd chips go one each from the button's left.
    pub fn shares(&self, shown: &[Option<Strength>]) -> Vec<(usize, Chips)> {
        let best = self.best(shown);
        let winners = self.contenders.iter().copied().filter(|&player| shown[player] == best);
        let (chips, count) = (self.amount.tenths() / 10, winners.clone().count() as i64);
        let share = |place: i64| {
            Chips::from_tenths(10 * (chips / count + i64::from(place < chips % count)))
        };
        winners.zip((0..).map(share)).collect()
    }
}
