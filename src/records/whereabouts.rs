//! Where a player is, or was when their connection went.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Moment, RoomKey};
use crate::engine::Name;

/// How long after their connection has gone a guest's key works, and anyone returns to their room.
pub const AWAY_TIME: Duration = Duration::from_secs(24 * 3600);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Whereabouts {
    /// `None` while they are connected.
    pub gone: Option<Moment>,
    pub room: Option<RoomAddress>,
    /// Hashes of the names whose chat they hide.
    pub ignored: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomAddress {
    pub name: Name,
    pub key: RoomKey,
}
