//! How a room is reached.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use futures::FutureExt;
use futures::channel::{mpsc, oneshot};
use parking_lot::Mutex;

use super::knock::{Halt, Knock, Welcome};
use super::noise::Noise;
use crate::engine::{Name, PlayerId};
use crate::protocol::{Error, RoomCommand, RoomConfig};
use crate::records::RoomAddress;
use crate::server::connection::admission::Origin;
use crate::server::connection::{Reply, room_closed};
use crate::table::Input;

pub enum Request {
    Command(PlayerId, RoomCommand, Reply),
    Knock(Box<Knock>, oneshot::Sender<Result<Reservation, Halt>>),
    /// Each [`Reservation`] ends in one of these two.
    Enter(Box<(Knock, Welcome)>, oneshot::Sender<Result<(), Error>>),
    Cancel,
    Leave(PlayerId, oneshot::Sender<()>),
    /// The connection has closed.
    Drop(PlayerId, oneshot::Sender<()>),
    Operator(Intervention, oneshot::Sender<()>),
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

impl Reservation {
    pub async fn enter(mut self) -> Result<RoomHandle, Error> {
        let (done, answer) = oneshot::channel();
        self.entry
            .take()
            .into_iter()
            .zip([done])
            .for_each(|(entry, done)| self.room.send(Request::Enter(entry, done)));
        answer.await.unwrap_or_else(|_| Err(room_closed())).map(|()| self.room.clone())
    }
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
    pub fn ask<F: FnOnce(oneshot::Sender<()>) -> Request>(
        &self,
        request: F,
    ) -> impl Future<Output = ()> + use<F> {
        let (done, answer) = oneshot::channel();
        self.send(request(done));
        answer.map(drop)
    }

    pub fn intervene(&self, intervention: Intervention) -> impl Future<Output = ()> + use<> {
        self.ask(|done| Request::Operator(intervention, done))
    }

    pub fn is_open(&self) -> bool {
        !self.mailbox.is_closed()
    }

    pub fn config(&self) -> Arc<RoomConfig> {
        Arc::clone(&self.window.config.lock())
    }

    /// How long someone from this address has to wait to enter or to chat.
    pub fn noise_wait(&self, origin: Option<Origin>) -> Duration {
        self.window.noise.wait(origin)
    }
}
