//! The contest's ranking, as players see it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::cards::Seed;
use crate::engine::Name;

/// The reply to `TOP contest`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "by", rename = "contest")]
pub struct Leaderboard {
    #[serde(flatten)]
    pub leaders: Leaders,
    pub rounds: u32,
    pub until: Option<Timestamp>,
    pub seconds_left: Option<u64>,
    /// Once the deadline has passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret: Option<Seed>,
}

/// What a student is told of the attempt that they have just finished.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub rounds: u32,
    pub mistakes: u32,
    pub cost: f64,
    pub rank: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leaders {
    /// Best first.
    pub players: Vec<Leader>,
    pub you: Option<Leader>,
    pub entrants: u32,
    /// How many of them have a rank.
    pub finished: u32,
}

/// An entrant's latest finished attempt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leader {
    pub player: Name,
    pub rank: u32,
    pub cost: f64,
    pub mistakes: u32,
    pub attempts: u32,
}
