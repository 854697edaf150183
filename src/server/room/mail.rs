//! How a room is reached.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use futures::channel::{mpsc, oneshot};

use crate::game::blackjack::Decision;
use crate::odds::Analysis;
use crate::protocol::{Code, Error, Listing, Request, Verb};
use crate::records::Key;
use crate::server::outbox::Outbox;
use crate::server::players::Player;
use crate::table::{PlayerId, RoomConfig};

pub enum Mail {
    /// A connection waits for the answer to one before it sends the next.
    Ask {
        from: Arc<Outbox>,
        ask: Ask,
        reply: oneshot::Sender<Result<Answer, Error>>,
    },
    /// These two are the room's notes to itself.
    Tick,
    Step,
    EndHolds,
    /// The server is stopping: finish a shared round, and void any other.
    WindDown,
    Halt,
    #[cfg(test)]
    Panic,
}

pub enum Ask {
    /// Checks that there is room, and keeps it for an `Enter` that will follow once the
    /// connection has left where it is. `seat_for` is `None` for a watcher.
    Promise {
        seat_for: Option<PlayerId>,
    },
    Enter(Box<Entry>),
    /// `odds` come with a move that is to be coached, and with a call for a house player.
    Command {
        verb: Verb,
        request: Request,
        odds: Option<Arc<Analysis>>,
    },
    Leave,
    /// The connection has closed.
    Gone,
}

pub struct Entry {
    /// A watcher need not have a name.
    pub player: Option<Arc<Player>>,
    pub purpose: Purpose,
    /// A new player's key, to be told to them once they are in.
    pub key: Option<Key>,
    pub promised: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Sit,
    Watch,
    Resume,
}

pub enum Answer {
    /// If it was a `Command`, the room has sent its `ok`.
    Done,
    /// The player said no to another round.
    Quit,
    /// What a hint is wanted for.
    Decision(Box<Decision>),
}

/// What the directory may read without asking the room.
pub(super) struct DoorSign {
    pub venue: Arc<RoomConfig>,
    pub seated: AtomicUsize,
    pub watchers: AtomicUsize,
}

/// The mailbox needs no bound of its own, and so can never lose a `Gone`: it holds at most one
/// question and one goodbye from each connection.
#[derive(Clone)]
pub struct RoomHandle {
    pub(super) mailbox: mpsc::UnboundedSender<Mail>,
    pub(super) sign: Arc<DoorSign>,
}

impl Mail {
    /// A question, and its answer to come.
    pub fn ask(
        from: &Arc<Outbox>,
        ask: Ask,
    ) -> (Self, impl Future<Output = Result<Answer, Error>> + use<>) {
        let (reply, answer) = oneshot::channel();
        let closed =
            |_| Err(Error::new(Code::NotSeated, "that room has closed. Type JOIN to take a seat"));
        (
            Self::Ask { from: Arc::clone(from), ask, reply },
            futures::FutureExt::map(answer, move |a| a.unwrap_or_else(closed)),
        )
    }
}

impl RoomHandle {
    /// Mail for a room that has closed is dropped, which answers any question in it.
    pub fn send(&self, mail: Mail) {
        let _ = self.mailbox.unbounded_send(mail);
    }

    pub fn ask(
        &self,
        from: &Arc<Outbox>,
        ask: Ask,
    ) -> impl Future<Output = Result<Answer, Error>> + use<> {
        let (mail, answer) = Mail::ask(from, ask);
        self.send(mail);
        answer
    }

    pub fn is_open(&self) -> bool {
        !self.mailbox.is_closed()
    }

    pub fn venue(&self) -> &Arc<RoomConfig> {
        &self.sign.venue
    }

    pub fn seated(&self) -> usize {
        self.sign.seated.load(Relaxed)
    }

    pub fn listing(&self) -> Listing {
        Listing {
            venue: Arc::clone(self.venue()),
            seated: self.seated(),
            watchers: self.sign.watchers.load(Relaxed),
        }
    }
}
