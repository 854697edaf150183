//! How a room is reached.

use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Weak};
use std::time::Duration;

use futures::channel::{mpsc, oneshot};
use futures::{FutureExt, TryFutureExt};
use parking_lot::Mutex;

use super::audience::Pace;
use super::knock::{Halt, Knock, Welcome};
use super::noise::Noise;
use crate::engine::{Name, PlayerId, Study};
use crate::games::{Event, Odds};
use crate::protocol::{Code, Error, Message, RoomCommand, RoomConfig, Verb};
use crate::records::RoomAddress;
use crate::server::connection::Outbox;
use crate::server::connection::admission::Origin;
use crate::table::Input;

pub enum Request {
    Command(PlayerId, RoomCommand, Reply),
    /// Asks for the work of answering a question, or of coaching a move that is about to be sent.
    Study(PlayerId, Box<RoomCommand>, oneshot::Sender<Result<Option<Study<Odds, Event>>, Error>>),
    Knock(Box<Knock>, oneshot::Sender<Result<Reservation, Halt>>),
    /// Each [`Reservation`] ends in one of these two.
    Enter(Box<(Knock, Welcome)>, oneshot::Sender<Result<Weak<()>, Error>>),
    Cancel,
    Leave(PlayerId, oneshot::Sender<()>),
    /// The connection has closed.
    Drop(PlayerId, oneshot::Sender<()>),
    Operator(Intervention, oneshot::Sender<()>),
    ReadChat(oneshot::Sender<Vec<Message>>),
    /// From the room's own clock, or from the directory.
    Table(Input),
    /// A player has this new name, or without one, has been deleted.
    Renamed(PlayerId, Option<Name>),
    /// The server is stopping: finish a shared round, and void any other.
    WindDown,
    Halt,
    #[cfg(test)]
    Panic,
}

/// The `ok` or `error` that a command is owed.
pub struct Reply {
    pub outbox: Arc<Outbox>,
    pub verb: Verb,
    pub done: oneshot::Sender<Pace>,
}

impl Reply {
    pub fn send(self, outcome: Result<(), Error>, pace: Pace) {
        self.outbox
            .reply(&outcome.map_or_else(Message::Error, |()| Message::Ok { command: self.verb }));
        let _ = self.done.send(pace);
    }
}

pub fn room_closed() -> Error {
    Error::new(Code::NotSeated, "that room has closed. Type JOIN to take a seat")
}

pub enum Intervention {
    /// At once, as if they had left.
    PutOut(PlayerId),
    /// As by the owner.
    Kick(PlayerId),
    Close,
}

/// A place that a room keeps while the connection stores its player, and leaves where it is.
pub struct Reservation {
    pub room: RoomHandle,
    pub address: RoomAddress,
    pub(super) entry: Option<Box<(Knock, Welcome)>>,
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if self.entry.is_some() {
            self.room.send(Request::Cancel);
        }
    }
}

/// What others may read without asking the room.
pub(super) struct Window {
    pub config: Mutex<Arc<RoomConfig>>,
    pub watchers: AtomicUsize,
    pub is_full: AtomicBool,
    pub noise: Noise,
}

/// The mailbox needs no bound of its own, and so can never lose a [`Request::Drop`]: a connection
/// waits for the answer to one request before it sends the next.
#[derive(Clone)]
pub struct RoomHandle {
    pub(super) mailbox: mpsc::UnboundedSender<Request>,
    pub(super) window: Arc<Window>,
}

impl RoomHandle {
    /// A request to a room that has closed is dropped, which answers it.
    pub fn send(&self, request: Request) {
        let _ = self.mailbox.unbounded_send(request);
    }

    /// The room is told at once. The future is ready when it has acted, or has closed.
    pub fn ask<T, F: FnOnce(oneshot::Sender<T>) -> Request>(
        &self,
        request: F,
    ) -> impl Future<Output = Result<T, Error>> + use<T, F> {
        let (done, answer) = oneshot::channel();
        self.send(request(done));
        answer.map_err(|_| room_closed())
    }

    pub fn intervene(&self, intervention: Intervention) -> impl Future<Output = ()> + use<> {
        self.ask(|done| Request::Operator(intervention, done)).map(drop)
    }

    pub fn name(&self) -> Name {
        self.window.config.lock().name.clone()
    }

    pub fn config(&self) -> Arc<RoomConfig> {
        Arc::clone(&self.window.config.lock())
    }

    /// How long someone from this address has to wait to enter or to chat.
    pub fn noise_wait(&self, origin: Option<Origin>) -> Duration {
        self.window.noise.wait(origin)
    }
}
