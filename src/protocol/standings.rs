//! A room's standings, ranked.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::engine::{Chips, Name, Net, PlayerId};
use crate::games::Preset;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    pub room: Name,
    /// Best first.
    pub players: Vec<RankingRow>,
    /// They are a finished match's.
    #[serde(rename = "final")]
    pub is_final: bool,
    /// They add up all that the room has seen.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub all: bool,
    pub played: u32,
    /// The length of a match.
    pub rounds: Option<u32>,
    #[serde(skip)]
    pub game: Preset,
    /// They rank by who lasted longest.
    #[serde(skip)]
    pub is_knockout: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankingRow {
    #[serde(skip)]
    pub id: PlayerId,
    pub player: Name,
    /// Equals share one. Whoever played too little of a finished match has none.
    pub rank: Option<u32>,
    pub rounds: u32,
    pub wins: u32,
    pub losses: u32,
    pub pushes: u32,
    #[serde(flatten)]
    pub purse: Option<Purse>,
    /// The round of a knockout that they went out in, and the chips that they began it with.
    #[serde(skip)]
    pub went_out: Option<(u32, Chips)>,
    /// Matches won, among all that the room has seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub titles: Option<u32>,
}

/// What a row has in a game with chips.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Purse {
    pub net: Net,
    pub chips: Chips,
    pub rebuys: u32,
    /// All that they have taken from the room, where its chips are a ledger.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bought: Option<Net>,
}
