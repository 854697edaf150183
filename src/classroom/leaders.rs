//! The contest's ranking, as players see it.

use std::ops::Not;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::standings::{Figures, Line, Standings, Status};
use crate::cards::Seed;
use crate::engine::{Name, keywords};
use crate::records::RowId;

/// Enough for a class on a projector.
const LISTED: usize = 100;
/// Who beat whom is shown for so many of them.
const TABLED: usize = 40;

/// The reply to `TOP contest`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "by", rename = "contest")]
pub struct Leaderboard {
    /// Best first.
    pub players: Vec<Leader>,
    pub you: Option<Leader>,
    pub entrants: usize,
    /// How many of them have a rank.
    pub finished: usize,
    pub rounds: u32,
    pub finals: u32,
    /// How many attempts the reader has finished, whether or not any counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempts: Option<u32>,
    /// The reader's own, if they were given longer.
    pub until: Option<Timestamp>,
    pub seconds_left: Option<u64>,
    /// Once every deadline has passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret: Option<Seed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub league: Option<LeagueView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeagueView {
    pub number: u32,
    pub state: Stage,
    /// Those that are entered and connected.
    pub bots: usize,
    pub matches: usize,
    pub played: usize,
    /// Of the matches under way.
    pub hands: u32,
    /// The score and points of each listed player against each.
    pub table: Vec<Vec<Option<(f64, u32)>>>,
}

keywords! {
    pub enum Stage {
        /// For the first league.
        Waiting = "waiting",
        Playing = "playing",
        /// The server stopped in the middle of it.
        Stopped = "stopped",
        Finished = "finished",
    }
}

/// What only the running server knows of a league.
pub struct Activity {
    pub is_running: bool,
    pub bots: usize,
    pub hands: u32,
}

impl LeagueView {
    pub fn of(standings: &Standings, activity: Activity) -> Option<Self> {
        let Activity { is_running, bots, hands } = activity;
        let league = standings.league.as_ref()?;
        let state = match league.number {
            0 => Stage::Waiting,
            _ if league.is_finished => Stage::Finished,
            _ if is_running => Stage::Playing,
            _ => Stage::Stopped,
        };
        let listed = standings.lines.iter().filter(|line| line.public_figures().is_some());
        let listed: Vec<_> = listed.take(TABLED).collect();
        let cell = |own, other| standings.margin(own, other).map(|own| (own.score, own.points()));
        let row = |&own| listed.iter().map(|other| cell(own, other)).collect();
        let (number, matches, played) = (league.number, league.pairs(), league.matches.len());
        let table = listed.iter().map(row).collect();
        Some(Self { number, state, bots, matches, played, hands, table })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leader {
    pub player: Name,
    /// In the reader's own row, which has their real name: what the others see.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alias: Option<Name>,
    pub rank: Option<u32>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub benchmark: bool,
    #[serde(flatten)]
    pub figures: Figures,
    pub attempts: u32,
}

impl Leaderboard {
    /// Only its rows and counts are filled in.
    pub fn of(standings: &Standings, shows_names: bool, reader: Option<RowId>) -> Self {
        let leader = |line: &Line| {
            Some(Leader {
                figures: line.public_figures()?.clone(),
                player: line.public_name(shows_names).clone(),
                alias: None,
                attempts: line.attempts,
                rank: line.rank,
                benchmark: line.status == Status::Benchmark,
            })
        };
        let own = reader.and_then(|row| standings.line_of(row));
        let you = own.and_then(|line| {
            let public = leader(line)?;
            let (player, alias) = (line.player.clone(), Some(public.player.clone()));
            Some(Leader { player, alias, ..public })
        });
        let lines = standings.lines.iter();
        Self {
            players: lines.clone().map_while(leader).take(LISTED).collect(),
            you,
            attempts: own.map(|line| line.attempts),
            entrants: standings.entrants(),
            finished: lines.filter(|line| line.rank.is_some()).count(),
            ..Self::default()
        }
    }

    /// The time left is rounded up, so that it is 0 only once the deadline has passed.
    pub fn closing(self, until: Option<Timestamp>, now: Timestamp) -> Self {
        let left = |until: Timestamp| until.duration_since(now).as_secs_f64().max(0.0).ceil();
        Self { until, seconds_left: until.map(|until| left(until) as u64), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_seconds_are_left_exactly_when_it_is_over() {
        let at = |time: &str| format!("2027-01-15T{time}Z").parse().unwrap();
        for (now, left) in [("16:59:00", 60), ("16:59:59.9", 1), ("17:00:00", 0), ("18:00:00", 0)] {
            let board = Leaderboard::default().closing(Some(at("17:00")), at(now));
            assert_eq!(board.seconds_left, Some(left));
        }
    }
}
