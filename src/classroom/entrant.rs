//! A student, and what the contest knows of them.

use jiff::Timestamp;

use crate::engine::Name;

pub const MAX_ENTRANTS: usize = 10_000;
/// What the results add to the class list's own columns.
pub const RESULT_COLUMNS: [&str; 6] =
    ["player", "rank", "cost", "mistakes", "attempts", "finished"];
/// Costs are rounded to this many decimals before they are compared, so that the same mistakes
/// tie in whatever order they were added up.
const COST_DECIMALS: usize = 9;

/// One row of a class list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Student {
    /// As in "Ada Lovelace" or "Lovelace, Ada".
    pub name: String,
    /// Each heading of the list, with this row's value under it.
    pub cells: Vec<(String, String)>,
}

impl Student {
    /// Empty if their list had no such column.
    pub fn cell(&self, heading: &str) -> &str {
        self.cells.iter().find(|(own, _)| own == heading).map_or("", |(_, value)| value)
    }

    /// The same student as a later list has them, with any columns that only the earlier had.
    pub fn updated(&self, later: &Self) -> Self {
        let is_dropped =
            |(heading, _): &&(String, String)| later.cells.iter().all(|(kept, _)| kept != heading);
        let cells = later.cells.iter().chain(self.cells.iter().filter(is_dropped));
        Self { name: later.name.clone(), cells: cells.cloned().collect() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub player: Name,
    pub student: Student,
    /// Finished ones.
    pub attempts: u32,
    /// Of the latest finished attempt.
    pub score: Option<Score>,
    /// Equal costs share one.
    pub rank: Option<u32>,
}

/// How a finished attempt went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// Expected bets given away per 100 rounds.
    pub cost: f64,
    pub mistakes: u32,
    pub finished: Timestamp,
}

impl Score {
    /// The score of an attempt whose mistakes gave away `bets` in all.
    pub fn new(bets: f64, rounds: u32, mistakes: u32, finished: Timestamp) -> Self {
        let scale = 10_f64.powi(COST_DECIMALS as i32);
        let cost = (100.0 * bets / f64::from(rounds) * scale).round() / scale;
        Self { cost, mistakes, finished }
    }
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
        let cost = |bets| Score::new(bets, 50, 3, Timestamp::UNIX_EPOCH).cost;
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
