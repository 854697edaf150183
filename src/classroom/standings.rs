//! Who stands where.

use std::cmp::Ordering;
use std::collections::HashMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::attempt::AttemptKind;
use super::entrant::Entrant;
use super::league::{Competitor, League};
use super::margin::Margin;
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
    League {
        points: u32,
        /// The mean of their matches.
        #[serde(flatten)]
        margin: Margin,
        /// How many they have finished.
        matches: usize,
        #[serde(skip)]
        place: usize,
    },
}

impl Figures {
    /// The better is the lesser.
    fn compare(&self, other: &Self) -> Ordering {
        let key = |figures: &Self| match *figures {
            Self::Attempt { cost, .. } => (0, cost),
            Self::League { points, margin, .. } => (-i64::from(points), -margin.score),
        };
        let (own, other) = (key(self), key(other));
        own.0.cmp(&other.0).then(own.1.total_cmp(&other.1))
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
    fn of(entrant: &Entrant, figures: Option<Figures>, is_benchmark: bool) -> Self {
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

    fn of_house(player: Competitor, figures: Figures) -> Self {
        let (player, status, figures) = (player.stand_in_name(), Status::Benchmark, Some(figures));
        Self { row: None, player, alias: None, status, rank: None, figures, attempts: 0 }
    }

    /// In a league.
    pub fn place(&self) -> Option<usize> {
        if let Some(Figures::League { place, .. }) = self.figures { Some(place) } else { None }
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
    /// If the contest is one.
    pub league: Option<League>,
    /// The league's margins, by place.
    table: Vec<Vec<Option<Margin>>>,
    by_row: HashMap<RowId, usize>,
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

    /// A banned or deleted entrant's matches still count for their opponents.
    pub fn of_league(entrants: &[Entrant], league: League) -> Self {
        let table = league.table();
        let figures = |place: usize| {
            let own: Vec<_> = table[place].iter().flatten().copied().collect();
            let points = own.iter().map(|margin| margin.points()).sum();
            Figures::League { points, margin: Margin::mean(&own), matches: own.len(), place }
        };
        let (mut entered, mut house) = (HashMap::new(), Vec::new());
        for (place, &player) in league.players.iter().enumerate() {
            match player {
                Competitor::Entrant { row, is_benchmark } => {
                    entered.insert(row, (figures(place), is_benchmark));
                }
                Competitor::House(_) => house.push(Line::of_house(player, figures(place))),
            }
        }
        let line = |entrant: &Entrant| {
            let (figures, is_benchmark) = entered.remove(&entrant.row).unzip();
            Line::of(entrant, figures, is_benchmark == Some(true))
        };
        let lines = entrants.iter().map(line).chain(house).collect();
        Self { league: Some(league), table, ..Self::of(lines) }
    }

    fn of(mut lines: Vec<Line>) -> Self {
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
        let rows = lines.iter().enumerate().filter_map(|(index, line)| Some((line.row?, index)));
        Self { by_row: rows.collect(), lines, ..Self::default() }
    }

    pub fn line_of(&self, row: RowId) -> Option<&Line> {
        self.lines.get(*self.by_row.get(&row)?)
    }

    pub fn entrants(&self) -> usize {
        self.by_row.len()
    }

    /// How many stored rows it is made from.
    pub fn rows_read(&self) -> usize {
        self.lines.len() + self.league.as_ref().map_or(0, |league| league.matches.len())
    }

    /// `own`'s, once the two have played.
    pub fn margin(&self, own: &Line, other: &Line) -> Option<Margin> {
        self.table[own.place()?][other.place()?]
    }

    /// What the league's players are called.
    pub fn names_by_place(&self, shows_names: bool) -> Vec<Name> {
        let players = self.league.iter().flat_map(|league| &league.players);
        let name = |player: &Competitor| match player.row().and_then(|row| self.line_of(row)) {
            Some(line) => line.public_name(shows_names).clone(),
            None => player.stand_in_name(),
        };
        players.map(name).collect()
    }
}
