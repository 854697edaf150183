//! Advice on the wire. `basic` is always the best move against a fresh shoe, and `counted` the best
//! for the cards that are left.

use serde::{Deserialize, Serialize};

use crate::engine::{Advice, MoveName};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub best: MoveName,
    pub values: Advice,
    pub basic: MoveName,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counted: Option<MoveName>,
    /// The chart's move for this total, if these very cards are an exception to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chart: Option<MoveName>,
    /// A better move that takes more chips than the player has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unaffordable: Option<MoveName>,
}

/// A mistake and its cost in bets, or at no cost, a move that only the count makes right.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coaching {
    #[serde(rename = "move")]
    pub action: MoveName,
    pub best: MoveName,
    pub cost: f64,
    pub basic: MoveName,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counted: Option<MoveName>,
    /// `best` and `cost` are for the cards left.
    pub by_count: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub running: i16,
    #[serde(rename = "true")]
    pub per_deck: f64,
    pub unseen: u16,
    /// What the next round returns, in percent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edge: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correct: Option<bool>,
}
