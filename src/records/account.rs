use super::Tally;
use crate::engine::{Name, Standing, keywords};
use crate::games::Preset;

/// Graded rounds that a player needs before they are ranked by skill.
pub const RANKED_AFTER: u32 = 100;

/// A player's lasting totals in one game, from rated rooms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Account {
    pub standing: Standing,
    pub skill: Skill,
    /// The part of `standing` that the boards count.
    pub ranked: Tally,
}

impl Account {
    pub const NEW: Self = Self {
        standing: Standing::NEW,
        skill: Skill { rounds: 0, decisions: 0, mistakes: 0, cost: 0.0, cost_squares: 0.0 },
        ranked: Tally::ZERO,
    };
}

/// Running sums over a player's graded rounds. Costs are expected bets given away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    pub rounds: u32,
    pub decisions: u32,
    pub mistakes: u32,
    pub cost: f64,
    /// The sum of each round's cost squared, for the standard error.
    pub cost_squares: f64,
}

/// Expected bets given away per 100 rounds, and the standard error of that figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub mean: f64,
    pub error: f64,
}

impl Skill {
    /// The sums after one more round, whose decisions cost this much each.
    pub fn after(mut self, costs: impl Iterator<Item = f64>) -> Self {
        let mut round = 0.0;
        for cost in costs {
            self.decisions = self.decisions.saturating_add(1);
            self.mistakes = self.mistakes.saturating_add((cost > 0.0).into());
            round += cost;
        }
        self.rounds = self.rounds.saturating_add(1);
        self.cost += round;
        self.cost_squares += round * round;
        self
    }

    /// The cost, once there are enough rounds to be ranked by it.
    pub fn ranked(&self) -> Option<Cost> {
        self.per_hundred().filter(|_| self.rounds >= RANKED_AFTER)
    }

    pub fn per_hundred(&self) -> Option<Cost> {
        let rounds = f64::from(self.rounds);
        let mean = self.cost / rounds;
        let variance =
            (self.cost_squares - rounds * mean * mean).max(0.0) / (rounds - 1.0).max(1.0);
        (self.rounds > 0)
            .then(|| Cost { mean: 100.0 * mean, error: 100.0 * (variance / rounds).sqrt() })
    }
}

keywords! {
    /// What `TOP` ranks by.
    pub enum Board {
        Chips = "chips",
        Wins = "wins",
        Skill = "skill",
    }
}

/// One registered player's account in one game.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    pub name: Name,
    pub game: Preset,
    pub account: Account,
}

/// An account on a board. Equals share a rank.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub rank: u32,
    pub entry: Ranked,
}

/// The top of a board, and the asker's own best place on it, if they have one.
#[derive(Clone, Debug, PartialEq)]
pub struct Rankings {
    pub rows: Vec<Placed>,
    pub you: Option<Placed>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cost_is_the_mean_of_whole_rounds_with_its_standard_error() {
        let rounds: [&[f64]; 4] = [&[0.0], &[0.1, 0.3], &[], &[0.0, 0.0]];
        let skill = rounds
            .iter()
            .fold(Account::NEW.skill, |skill, costs| skill.after(costs.iter().copied()));
        assert_eq!((skill.rounds, skill.decisions, skill.mistakes), (4, 5, 2));
        // Rounds cost 0, 0.4, 0 and 0: the mean is 0.1, the deviation 0.2, and the error 0.2 / 2.
        let Cost { mean, error } = skill.per_hundred().unwrap();
        assert!((mean - 10.0).abs() < 1e-9 && (error - 10.0).abs() < 1e-9, "{mean} {error}");
        assert_eq!(Account::NEW.skill.per_hundred(), None);
    }
}
