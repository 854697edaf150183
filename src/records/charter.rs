//! What a room is: its name, rules, password and owner.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Moment, RoomPassword, RowId};
use crate::engine::Name;
use crate::games::Saved;

pub const ROOMS_AN_OWNER: u32 = 3;
pub const MOST_KEPT_ROOMS: u32 = 100_000;
/// How long an empty room is remembered, unless it is kept.
pub const ROOM_LIFE: Duration = Duration::from_secs(7 * 24 * 3600);

/// What a room is stored under. A public name has a record for each set of rules that it is opened
/// with, so that chips never pass from one set to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomKey(pub Box<str>);

impl RoomKey {
    pub fn private(name: &Name) -> Self {
        Self(name.folded().into())
    }

    pub fn public(name: &Name, rules: &str) -> Self {
        Self(format!("{} {rules}", name.folded()).into())
    }

    /// No name has a space.
    pub fn is_public(&self) -> bool {
        self.0.contains(' ')
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Charter {
    pub key: RoomKey,
    pub name: Name,
    /// As they would be typed after `JOIN`.
    pub settings: String,
    pub password: Option<Box<RoomPassword>>,
    pub owner: Option<RowId>,
    pub is_kept: bool,
    pub is_paused: bool,
    pub lock: Lock,
    /// The address that opened it, whose share of the stored rooms it counts against.
    pub origin: Option<String>,
    /// `None` while it is open.
    pub emptied: Option<Moment>,
    /// When someone in it last lost their connection.
    pub cut_off: Option<Moment>,
}

impl Charter {
    pub fn new(key: RoomKey, name: Name, settings: String) -> Self {
        Self {
            key,
            name,
            settings,
            password: None,
            owner: None,
            is_kept: false,
            is_paused: false,
            lock: Lock::default(),
            origin: None,
            emptied: None,
            cut_off: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lock {
    pub by_owner: bool,
    /// It overrides the owner's, until they return.
    pub by_stand_in: Option<bool>,
}

impl Lock {
    pub fn is_shut(self) -> bool {
        self.by_stand_in.unwrap_or(self.by_owner)
    }
}

/// How far a room's play has got. It is stored as JSON, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The number of the latest round that counted.
    pub round: u64,
    /// The rounds that the standings cover, which is how far a match has got.
    pub played: u32,
    /// The rounds of all the standings that have been closed.
    pub earlier: u32,
    /// How many rounds the latest finished match had.
    pub last_match: Option<u32>,
    /// The owner has reset the room, which waits for the round in play.
    pub is_closing: bool,
    /// What the game carries from round to round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<Saved>,
}
