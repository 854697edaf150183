//! The events that all games have in common. protocol.md describes each field, apart from those
//! marked `skip`, which only text mode uses.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{Chips, HandRef, MoveName, Name, Net, Outcome, Reason, Seconds, TurnId};
use crate::cards::{Card, Commitment, Cut, Seed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shuffle {
    pub cards: usize,
    pub commitment: Commitment,
    pub cuts: Vec<Cut>,
    pub next: Commitment,
    #[serde(rename = "discards", default, skip_serializing_if = "Not::not")]
    pub is_refill: bool,
    /// One for each card, where cards are proved one by one and no seed is revealed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hashes: Vec<Commitment>,
}

/// All that it takes to recompute a shoe. It stays secret until the shoe is retired.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reveal {
    pub commitment: Commitment,
    pub seed: Seed,
    pub cuts: Vec<Cut>,
    pub decks: u8,
    /// The cards that went in, if the shoe was a refill.
    #[serde(rename = "cards", skip_serializing_if = "Option::is_none")]
    pub refill: Option<Vec<Card>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundStart {
    pub round: u64,
    /// In seat order.
    pub players: Vec<Name>,
    /// How many cards the shoe had dealt before this round.
    pub offset: usize,
    #[serde(flatten)]
    pub of_match: Option<MatchRound>,
}

/// A round's place in a match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchRound {
    pub match_round: u32,
    pub match_rounds: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn<P> {
    #[serde(flatten)]
    pub hand: HandRef,
    pub id: TurnId,
    #[serde(flatten)]
    pub position: P,
    pub moves: Vec<MoveName>,
    /// The time left, if the clock runs.
    pub seconds: Option<Seconds>,
    /// The hand's stake, in a game with chips.
    #[serde(default, skip_serializing_if = "Chips::is_zero")]
    pub bet: Chips,
    /// The table's attention comes to this player from another.
    #[serde(skip)]
    pub is_handover: bool,
}

impl<P> Turn<P> {
    pub fn map<Q>(self, change: impl FnOnce(P) -> Q) -> Turn<Q> {
        let Self { hand, id, position, moves, seconds, bet, is_handover } = self;
        Turn { hand, id, position: change(position), moves, seconds, bet, is_handover }
    }
}

/// What every game's `move` has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moved {
    #[serde(flatten)]
    pub hand: HandRef,
    #[serde(rename = "move")]
    pub action: MoveName,
    /// The table made the move for the player.
    pub auto: bool,
}

/// What every game's `result` has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settled {
    #[serde(flatten)]
    pub hand: HandRef,
    pub outcome: Outcome,
    pub reason: Reason,
    pub total: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub net: Option<Net>,
}
