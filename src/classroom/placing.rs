//! What each entrant is told when a league ends.

use serde::{Deserialize, Serialize};

use super::margin::Margin;
use super::standings::{Figures, Line, Standings};
use crate::engine::Name;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    pub rank: Option<u32>,
    pub points: u32,
    #[serde(flatten)]
    pub margin: Margin,
    /// In the order of the opponents' standing.
    pub matches: Vec<Meeting>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meeting {
    pub opponent: Name,
    #[serde(flatten)]
    pub margin: Margin,
    pub points: u32,
}

impl Placing {
    /// `None` unless that line has played in a league.
    pub fn of(line: &Line, standings: &Standings, shows_names: bool) -> Option<Self> {
        let Figures::League { points, margin, .. } = *line.figures.as_ref()? else { return None };
        let meeting = |other: &Line| {
            let (margin, opponent) =
                (standings.margin(line, other)?, other.public_name(shows_names));
            Some(Meeting { opponent: opponent.clone(), margin, points: margin.points() })
        };
        let matches = standings.lines.iter().filter_map(meeting).collect();
        Some(Self { rank: line.rank, points, margin, matches })
    }
}
