//! How a room is reached.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use futures::FutureExt;
use futures::channel::{mpsc, oneshot};

use super::Intervention;
use super::noise::Noise;
use crate::engine::{Name, PlayerId};
use crate::protocol::{Error, RoomCommand, RoomConfig, RoomOptions};
use crate::records::Key;
use crate::server::connection::admission::Origin;
use crate::server::connection::{Outbox, Reply, room_closed};
use crate::server::players::Player;
use crate::server::room_state::RoomState;
use crate::table::Input;

pub enum Request {
    Command(PlayerId, RoomCommand, Reply),
    Door(Box<Passage>, oneshot::Sender<Result<(), Error>>),
    Operator(Box<Intervention>, oneshot::Sender<()>),
    /// From the room's own clock, or from the directory.
    Table(Input),
    /// A player has this new name, or without one, has been deleted.
    Renamed(Name, Option<Name>),
    /// The server has started, and this is what the room left when it stopped.
    Reopen(Box<RoomState>),
    StopWaiting,
    /// The server is stopping: finish a shared round, and void any other.
    WindDown,
    Halt,
    #[cfg(test)]
    Panic,
}

/// A connection comes into a room, or goes out.
pub struct Passage {
    pub id: PlayerId,
    pub outbox: Arc<Outbox>,
    pub step: Step,
}

pub enum Step {
    /// Checks that there is room, and keeps it for an `Enter` that will follow once the
    /// connection has left where it is. `seat_for` is `None` for a watcher.
    Reserve {
        seat_for: Option<PlayerId>,
        player: Option<Arc<Player>>,
    },
    Enter(Entry),
    Leave,
    /// The connection has closed.
    Drop,
}

pub struct Entry {
    /// A watcher need not have a name.
    pub player: Option<Arc<Player>>,
    pub purpose: Purpose,
    /// A new player's key, to be told to them once they are in.
    pub key: Option<Key>,
    pub origin: Option<Origin>,
    /// What they named in their `JOIN`.
    pub options: RoomOptions,
    pub reserved: bool,
}

impl Entry {
    pub fn new(player: Option<Arc<Player>>, purpose: Purpose, origin: Option<Origin>) -> Self {
        Self {
            player,
            purpose,
            key: None,
            origin,
            options: RoomOptions::default(),
            reserved: false,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Sit,
    Watch,
    Resume,
}

impl Passage {
    /// The request for this passage, and its answer to come.
    pub fn request(self) -> (Request, impl Future<Output = Result<(), Error>> + use<>) {
        let (done, answer) = oneshot::channel();
        let answer = answer.map(|answer| answer.unwrap_or_else(|_| Err(room_closed())));
        (Request::Door(Box::new(self), done), answer)
    }
}

/// What others may read without asking the room.
pub(super) struct RoomStats {
    pub config: Arc<RoomConfig>,
    pub watchers: AtomicUsize,
    pub noise: Noise,
}

/// The mailbox needs no bound of its own, and so can never lose a [`Step::Drop`]: a connection
/// waits for the answer to one request before it sends the next.
#[derive(Clone)]
pub struct RoomHandle {
    pub(super) mailbox: mpsc::UnboundedSender<Request>,
    pub(super) stats: Arc<RoomStats>,
}

impl RoomHandle {
    /// A request to a room that has closed is dropped, which answers it.
    pub fn send(&self, request: Request) {
        let _ = self.mailbox.unbounded_send(request);
    }

    pub fn pass(&self, passage: Passage) -> impl Future<Output = Result<(), Error>> + use<> {
        let (request, answer) = passage.request();
        self.send(request);
        answer
    }

    pub fn is_open(&self) -> bool {
        !self.mailbox.is_closed()
    }

    pub fn config(&self) -> &Arc<RoomConfig> {
        &self.stats.config
    }

    /// How long someone from this address has to wait to enter or to chat.
    pub fn noise_wait(&self, origin: Option<Origin>) -> Duration {
        self.stats.noise.wait(origin)
    }
}
