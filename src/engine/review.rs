//! What `REVIEW` tells a player of their mistakes.

use serde::{Deserialize, Serialize};

use super::MoveName;
use crate::cards::Card;

/// The same wrong move with the same card values, whatever their suits and order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    /// As they were the first time.
    pub cards: Vec<Card>,
    pub dealer: Card,
    #[serde(rename = "move")]
    pub action: MoveName,
    pub best: MoveName,
    /// In bets, for all the times together.
    pub cost: f64,
    pub times: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub decisions: u32,
    /// How many of them were mistakes, listed or not.
    pub total: u32,
    /// What those cost, in bets.
    pub cost: f64,
    /// Costliest first.
    pub mistakes: Vec<Mistake>,
}
