//! The reply to `WHO`.

use serde::{Deserialize, Serialize};

use crate::engine::{Name, Seat};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occupants {
    pub room: Name,
    /// In seat order, and then the watchers who have a name.
    pub players: Vec<Occupant>,
    /// How many watch without one.
    pub nameless: usize,
    pub locked: bool,
    pub paused: bool,
    pub kept: bool,
    pub password: bool,
    /// Here or not.
    pub owner: Option<Name>,
    /// Some of those who have been here, and are not.
    pub absent: Vec<Name>,
    pub kicked: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occupant {
    pub player: Name,
    pub seat: Option<Seat>,
    pub registered: bool,
    /// They are the owner, or stand in for them.
    pub owner: bool,
    pub operator: bool,
}
