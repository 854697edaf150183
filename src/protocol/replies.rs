//! The rows of messages that are lists.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::RoomConfig;
use crate::engine::{Name, Net, PlayerId, Score, Standing};
use crate::games::Preset;
use crate::records::{Placed, Ranked, Tally};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub round: u64,
    pub scores: Vec<ScoreRow>,
    /// The players face each other, not the dealer.
    #[serde(skip)]
    pub is_duel: bool,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TopRow {
    #[serde(default)]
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
        let cost = account.skill.per_hundred();
        Self {
            rank,
            player: name,
            game,
            rounds,
            score: Score::of(
                Standing { wins, losses, pushes, ..account.standing },
                game.has_chips(),
            ),
            net: game.has_chips().then_some(net),
            cost: cost.map(|cost| cost.mean),
            cost_error: cost.map(|cost| cost.error),
        }
    }
}
