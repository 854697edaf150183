//! What an attempt is worth.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::terms::Counts;
use crate::engine::keywords;

/// For each entrant, apart from their finals, since every one is kept.
pub const MOST_ATTEMPTS: u32 = 10_000;
/// Costs are rounded to this many decimals before they are compared, so that the same mistakes
/// tie in whatever order they were added up.
const COST_DECIMALS: usize = 9;

keywords! {
    #[derive(Default)]
    pub enum AttemptKind {
        /// What `ATTEMPT` starts in a contest without finals.
        #[default]
        Scored = "scored",
        Practice = "practice",
        Final = "final",
        /// Played by `cardroom bot`, which is nobody's own work.
        Benchmark = "benchmark",
    }
}

/// How a finished attempt went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub kind: AttemptKind,
    /// Expected bets given away per 100 rounds.
    pub cost: f64,
    pub mistakes: u32,
    pub finished: Timestamp,
}

impl Score {
    /// The cost of an attempt whose mistakes gave away `bets` in all.
    pub fn cost_of(bets: f64, rounds: u32) -> f64 {
        let scale = 10_f64.powi(COST_DECIMALS as i32);
        (100.0 * bets / f64::from(rounds) * scale).round() / scale
    }

    /// Whether this becomes the entrant's result. A benchmark never hides their own work.
    pub fn displaces(&self, standing: Option<Self>, counts: Counts) -> bool {
        let own = standing.filter(|old| old.kind != AttemptKind::Benchmark);
        match (self.kind, own) {
            (AttemptKind::Practice, _) | (AttemptKind::Benchmark, Some(_)) => false,
            (_, None) => true,
            (_, Some(old)) => counts == Counts::Latest || self.cost < old.cost,
        }
    }
}

/// What a student is told of the attempt that they have just finished.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub kind: AttemptKind,
    pub rounds: u32,
    pub mistakes: u32,
    pub cost: f64,
    /// It is now the student's result.
    pub counts: bool,
    /// The student's, whichever attempt earned it.
    pub rank: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finals_left: Option<u32>,
}

/// The fewest decimals, from `least` up, at which no two different costs look the same, and none
/// looks like 0 that is not.
pub fn cost_decimals(costs: impl IntoIterator<Item = f64>, least: usize) -> usize {
    let mut costs: Vec<f64> = costs.into_iter().chain([0.0]).collect();
    costs.sort_by(f64::total_cmp);
    costs.dedup();
    let tells_apart = |&decimals: &usize| {
        let shown = |cost: f64| format!("{cost:.decimals$}");
        costs.windows(2).all(|pair| shown(pair[0]) != shown(pair[1]))
    };
    (least..COST_DECIMALS).find(tells_apart).unwrap_or(COST_DECIMALS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_mistakes_cannot_break_a_tie() {
        let cost = |bets| Score::cost_of(bets, 50);
        assert_ne!(0.1 + 0.2 + 0.3, 0.3 + 0.2 + 0.1);
        assert_eq!([cost(0.1 + 0.2 + 0.3), cost(0.3 + 0.2 + 0.1)], [1.2, 1.2]);
    }

    #[test]
    fn costs_get_the_digits_that_explain_their_ranks() {
        assert_eq!(cost_decimals([5.25, 3.5, 5.25], 2), 2);
        assert_eq!(cost_decimals([5.25012, 3.5, 5.25014], 2), 5);
        assert_eq!(cost_decimals([0.0002], 2), 4);
    }
}
