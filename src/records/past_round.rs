use serde::{Deserialize, Serialize};

use crate::cards::{Card, Commitment};
use crate::engine::{MoveName, Name, Net, PastHand};
use crate::games::Preset;

/// How many of a player's latest rounds are kept.
pub const KEPT_ROUNDS: u32 = 1000;

/// One player's part in a round that counted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastRound {
    /// Counts the player's rated rounds in all games, from 1.
    pub number: u32,
    /// Seconds since 1970.
    pub time: i64,
    pub game: Preset,
    pub room: Name,
    /// The round's number in its room.
    pub round: u64,
    pub hands: Vec<PastHand>,
    pub dealer: Vec<Card>,
    pub moves: Vec<MoveName>,
    pub net: Net,
    /// The shoe that the round began with, then any refills.
    pub commitments: Vec<Commitment>,
}
