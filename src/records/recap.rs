//! A finished round as it was told, for `RECAP`. It is stored as JSON.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::engine::PlayerId;

/// How many of its latest rounds a room with chips keeps.
pub const KEPT_RECAPS: u64 = 100;

#[derive(Clone, Debug)]
pub struct Recap {
    pub round: u64,
    /// Those whom it names. Deleting one of them deletes the recap.
    pub players: Vec<PlayerId>,
    pub passages: Vec<Passage>,
}

/// Events in a row that went to the same readers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Passage {
    /// `None` is everyone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub only_for: Option<PlayerId>,
    pub events: Vec<Box<RawValue>>,
    pub text: String,
}
