//! The rows of messages that are lists.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{RoomConfig, Settings};
use crate::engine::{Name, Net, PlayerId, Score, Standing, Summary};
use crate::games::{Preset, Rules};
use crate::records::{Placed, Ranked, Recap, Tally};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub round: u64,
    pub scores: Vec<ScoreRow>,
    #[serde(skip)]
    pub summary: Summary,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoreRow {
    #[serde(skip)]
    pub id: PlayerId,
    pub player: Name,
    /// Set where the rows are one player's games, not one game's players.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<Preset>,
    #[serde(flatten)]
    pub score: Score,
    /// What the latest round gave them, in a game with chips.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub net: Option<Net>,
    #[serde(skip)]
    pub played: bool,
}

impl ScoreRow {
    /// `net` is `None` if they had no part in the latest round.
    pub fn new(id: PlayerId, player: &Name, score: Score, net: Option<Net>) -> Self {
        let (played, net) = (net.is_some(), score.chips.map(|_| net.unwrap_or_default()));
        Self { id, player: player.clone(), game: None, score, net, played }
    }
}

/// A row of `ROOMS`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    #[serde(flatten)]
    pub config: Arc<RoomConfig>,
    pub game: Preset,
    pub seated: usize,
    pub watchers: usize,
}

/// A room that the reader owns or has played in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnRoom {
    #[serde(flatten)]
    pub listing: Listing,
    pub owner: bool,
    pub kept: bool,
}

/// Whether a room can be entered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrance {
    pub room: Name,
    pub exists: bool,
    pub password: bool,
    pub locked: bool,
    pub full: bool,
    /// A password hides them.
    pub rules: Option<Settings>,
}

/// A round, as one reader was or would have been told it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Retelling {
    pub round: u64,
    pub events: Vec<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phh: Option<String>,
    #[serde(skip)]
    pub text: String,
}

impl Retelling {
    pub fn of(recap: Recap, reader: PlayerId, game: Rules) -> Self {
        let mut told =
            Self { round: recap.round, events: Vec::new(), phh: None, text: String::new() };
        for passage in recap.passages {
            if passage.only_for.is_none_or(|only| only == reader) {
                told.events.extend(passage.events);
                told.text += &passage.text;
            }
        }
        let lines: Vec<_> = told.events.iter().map(|event| event.get()).collect();
        Self { phh: game.phh(told.round, &lines), ..told }
    }
}

impl PartialEq for Retelling {
    fn eq(&self, other: &Self) -> bool {
        self.events.iter().map(|own| own.get()).eq(other.events.iter().map(|event| event.get()))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TopRow {
    pub rank: u32,
    pub player: Name,
    pub game: Preset,
    pub rounds: u32,
    #[serde(flatten)]
    pub score: Score,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub net: Option<Net>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_error: Option<f64>,
}

impl From<Placed> for TopRow {
    fn from(Placed { rank, entry: Ranked { name, game, account } }: Placed) -> Self {
        let Tally { rounds, wins, losses, pushes, net } = account.ranked;
        let standing = Standing { wins, losses, pushes, ..account.standing };
        let cost = account.skill.per_hundred();
        Self {
            rank,
            player: name,
            game,
            rounds,
            score: Score::of(standing, game.has_chips()),
            net: game.has_chips().then_some(net),
            cost: cost.map(|cost| cost.mean),
            cost_error: cost.map(|cost| cost.error),
        }
    }
}
