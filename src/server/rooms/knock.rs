//! Someone asks to come into a room.

use std::sync::Arc;

use crate::engine::{Name, PlayerId};
use crate::protocol::{Error, RoomOptions};
use crate::records::{ConnectionMark, Fingerprint, Key, PasswordHash, RoomKey};
use crate::server::connection::Outbox;
use crate::server::connection::admission::Origin;
use crate::server::players::Player;

#[derive(Clone)]
pub struct Knock {
    pub visitor: Visitor,
    pub purpose: Purpose,
    /// What they named in their `JOIN`.
    pub options: RoomOptions,
    /// A hash that the password in `options` has been found to match.
    pub proven: Option<PasswordHash>,
    /// A new hash of it.
    pub hashed: Option<PasswordHash>,
}

#[derive(Clone)]
pub struct Visitor {
    pub id: PlayerId,
    /// A watcher need not have a name.
    pub player: Option<Arc<Player>>,
    /// For a new guest: their key, which they are told once they are in.
    pub new_key: Option<Key>,
    /// Who the connection has been so far.
    pub former: PlayerId,
    pub outbox: Arc<Outbox>,
    pub origin: Option<Origin>,
    pub connection: ConnectionMark,
    pub public_key: Option<Fingerprint>,
}

impl Visitor {
    pub fn name(&self) -> Option<Name> {
        self.player.as_ref().map(|player| player.name())
    }
}

#[derive(Clone, PartialEq, Eq)]
pub enum Purpose {
    Sit,
    Watch,
    /// To go back to the room that has this record.
    Resume(RoomKey),
}

/// Why a knock did not get in. Passwords are slow, so a room leaves their work to the connection,
/// which then knocks again.
pub enum Halt {
    Refused(Error),
    Verify(PasswordHash),
    Hash,
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(refusal: E) -> Self {
        Self::Refused(refusal.into())
    }
}

/// What a room found out about a visitor whom it will let in.
#[derive(Default)]
pub struct Welcome {
    /// They will need no password next time.
    pub has_password: bool,
    /// Rows under their name whose players can no longer come back.
    pub inherits: Vec<PlayerId>,
}
