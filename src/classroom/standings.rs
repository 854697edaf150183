//! Who stands where.

use std::cmp::Ordering;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::attempt::AttemptKind;
use super::entrant::Entrant;
use crate::engine::{Name, keywords};
use crate::records::RowId;

keywords! {
    pub enum Status {
        Ranked = "ranked",
        Benchmark = "benchmark",
        /// They have no result.
        Absent = "absent",
        Banned = "banned",
    }
}

/// A result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Figures {
    Attempt {
        cost: f64,
        mistakes: u32,
        #[serde(skip)]
        finished: Timestamp,
    },
}

impl Figures {
    /// The better is the lesser.
    fn compare(&self, other: &Self) -> Ordering {
        let (Self::Attempt { cost, .. }, Self::Attempt { cost: others, .. }) = (self, other);
        cost.total_cmp(others)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// `None` for a house player.
    pub row: Option<RowId>,
    pub player: Name,
    pub alias: Option<Name>,
    pub status: Status,
    /// Equal results share one.
    pub rank: Option<u32>,
    pub figures: Option<Figures>,
    /// Finished ones, whether or not any counts.
    pub attempts: u32,
}

impl Line {
    pub(super) fn of(entrant: &Entrant, figures: Option<Figures>, is_benchmark: bool) -> Self {
        let status = match figures {
            _ if entrant.is_banned => Status::Banned,
            None => Status::Absent,
            Some(_) if is_benchmark => Status::Benchmark,
            Some(_) => Status::Ranked,
        };
        let (player, alias) = (entrant.player.clone(), entrant.alias.clone());
        let (row, attempts) = (Some(entrant.row), entrant.attempts);
        Self { row, player, alias, status, rank: None, figures, attempts }
    }

    /// What others see of it, if anything.
    pub fn public_figures(&self) -> Option<&Figures> {
        self.figures.as_ref().filter(|_| self.status != Status::Banned)
    }

    pub fn public_name(&self, shows_names: bool) -> &Name {
        self.alias.as_ref().filter(|_| !shows_names).unwrap_or(&self.player)
    }
}

/// Every entrant, best first, with the benchmarks where their results would put them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standings {
    pub lines: Vec<Line>,
}

impl Standings {
    pub fn of_attempts(entrants: &[Entrant]) -> Self {
        let line = |entrant: &Entrant| {
            let figures = entrant.score.map(|score| Figures::Attempt {
                cost: score.cost,
                mistakes: score.mistakes,
                finished: score.finished,
            });
            let kind = entrant.score.map(|score| score.kind);
            Line::of(entrant, figures, kind == Some(AttemptKind::Benchmark))
        };
        Self::of(entrants.iter().map(line).collect())
    }

    pub(super) fn of(mut lines: Vec<Line>) -> Self {
        lines.sort_by(|one, other| match (one.public_figures(), other.public_figures()) {
            (Some(one), Some(other)) => one.compare(other),
            (one, other) => one.is_none().cmp(&other.is_none()),
        });
        let mut leader: Option<(&Figures, u32)> = None;
        let ranked = lines.iter_mut().filter(|line| line.status == Status::Ranked);
        for (Line { figures, rank, .. }, place) in ranked.zip(1..) {
            let Some(figures) = &*figures else { continue };
            let equal = leader.filter(|(ahead, _)| ahead.compare(figures).is_eq());
            leader = equal.or(Some((figures, place)));
            *rank = leader.map(|(_, rank)| rank);
        }
        Self { lines }
    }

    pub fn line_of(&self, row: RowId) -> Option<&Line> {
        self.lines.iter().find(|line| line.row == Some(row))
    }
}
