//! What a room remembers of one player. It is stored as JSON, so a new field needs a default.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{Fingerprint, Tally};
use crate::engine::{Chips, Name, PlayerId, Seat};

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub id: PlayerId,
    pub name: Name,
    pub access: Access,
    pub results: Results,
}

/// Whether a member gets in, and what they come back to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Access {
    /// They came in and have not left, though they may have been cut off.
    pub is_inside: bool,
    /// They have been let in since the password last changed.
    #[serde(skip_serializing_if = "Not::not")]
    pub has_password: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kicked_by: Option<Authority>,
    /// The connection and the SSH key that they last came by, which a new name does not change.
    pub connection: ConnectionMark,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub public_key: Option<Box<Fingerprint>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// A round of theirs that ended while they were cut off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missed_round: Option<u64>,
    /// So did a match.
    #[serde(skip_serializing_if = "Not::not")]
    pub missed_match: bool,
}

/// Tells a connection from every other, those before a restart too. The default is none's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConnectionMark(u64);

impl ConnectionMark {
    pub fn random() -> Self {
        Self(rand::random_range(1..1 << 53))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Authority {
    StandIn,
    /// Or an operator.
    Owner,
}

/// Where someone sits, or sat until they lost their seat without leaving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    /// `None` once it was taken for idleness. They then get whichever is free.
    pub seat: Option<Seat>,
    pub sitting_out: bool,
    pub agreed: Agreed,
}

/// Which of a public room's options a player named, and so agreed to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Agreed {
    pub turn: bool,
    pub wait: bool,
    pub players: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Results {
    /// Since the standings were last closed.
    pub now: Run,
    /// In the latest finished match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_match: Option<Box<Run>>,
    /// All that came before `now`.
    pub earlier: Tally,
    /// Matches won.
    pub titles: u32,
}

impl Results {
    pub fn season(&self) -> Tally {
        self.earlier.plus(self.now.tally)
    }
}

/// A player's row in one set of standings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    pub tally: Tally,
    /// `None` is the starting stack, whatever that is by then. In a rated room it is a copy of the
    /// player's own chips.
    pub chips: Option<Chips>,
    pub rebuys: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latest: Option<Latest>,
}

/// The latest round of a knockout that a player was dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Latest {
    pub round: u32,
    pub began_with: Chips,
    pub seat: Seat,
}
