//! A room that outlasts its emptying, and a restart.

use serde::{Deserialize, Serialize};

use super::{RowId, Tally};
use crate::engine::Name;

pub const ROOMS_AN_OWNER: u32 = 3;
/// Every one of them is in the server's memory.
pub const MOST_KEPT_ROOMS: u32 = 100_000;
/// The rows of one room's standings. Whoever has played the fewest rounds makes way.
pub const MOST_STANDINGS: u32 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptRoom {
    pub name: Name,
    /// As they would be typed after `JOIN`.
    pub settings: String,
    /// A hash.
    pub password: Option<[u8; 32]>,
    pub owner: RowId,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standings {
    /// The rounds that they cover, which is how far a match has got.
    pub played: u32,
    pub rows: Vec<StandingsRow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandingsRow {
    pub name: Name,
    /// `None` for a guest.
    pub player: Option<RowId>,
    pub tally: Tally,
}
