use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;

use crate::cards::Card;
use crate::game::{Move, Moves};

/// The fields of a JSON message that the clients use. Each type has only some of them.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Heard<'a> {
    #[serde(rename = "type")]
    pub kind: &'a str,
    pub player: &'a str,
    pub code: &'a str,
    #[serde(borrow)]
    pub message: Cow<'a, str>,
    pub key: &'a str,
    pub id: u64,
    pub round: u64,
    pub offset: usize,
    pub total: Option<u8>,
    pub soft: bool,
    pub hole: bool,
    pub moves: Vec<Move>,
    #[serde(borrow)]
    pub scores: Vec<HeardScore<'a>>,
    pub rules: Value,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct HeardScore<'a> {
    pub player: &'a str,
    pub wins: u32,
    pub losses: u32,
    pub pushes: u32,
    pub chips: Option<f64>,
}

/// The cards of a `turn`. Other messages use the same field names for other things.
#[derive(Deserialize)]
pub struct HeardCards {
    pub cards: Vec<Card>,
    pub dealer: Card,
}

impl Heard<'_> {
    pub fn moves(&self) -> Moves {
        self.moves.iter().copied().collect()
    }
}
