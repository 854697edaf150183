//! The connections in a room, and what they are about to be told.

use std::sync::Arc;

use crate::protocol::{self, Message, Mode, Verb};
use crate::server::outbox::Outbox;
use crate::server::players::Player;
use crate::table::{Addressed, PlayerId};

/// Room for the `ok` that follows a room's messages.
const ACKNOWLEDGEMENT: usize = 48;
/// Bytes that hold what most commands cause, so that a buffer seldom has to grow.
const USUAL_DELIVERY: usize = 1024;

pub struct Occupant {
    pub outbox: Arc<Outbox>,
    pub player: Option<Arc<Player>>,
}

impl Occupant {
    pub fn id(&self) -> Option<PlayerId> {
        self.player.as_ref().map(|player| player.id)
    }
}

enum To {
    All,
    Player(PlayerId),
    Connection(Arc<Outbox>),
}

impl To {
    fn includes(&self, occupant: &Occupant) -> bool {
        match self {
            Self::All => true,
            Self::Player(id) => occupant.id() == Some(*id),
            Self::Connection(outbox) => Arc::ptr_eq(outbox, &occupant.outbox),
        }
    }
}

#[derive(Default)]
pub struct Audience {
    pub occupants: Vec<Occupant>,
    /// The longest backlog after the last delivery, in bytes.
    pub backlog: usize,
    pending: Vec<(To, Message)>,
    /// Who is owed an `ok` at the end of what is pending, and for which command.
    receipt: Option<(Arc<Outbox>, Verb)>,
}

impl Audience {
    pub fn find(&self, outbox: &Arc<Outbox>) -> Option<&Occupant> {
        self.occupants.iter().find(|occupant| Arc::ptr_eq(&occupant.outbox, outbox))
    }

    pub fn remove(&mut self, outbox: &Arc<Outbox>) {
        self.occupants.retain(|occupant| !Arc::ptr_eq(&occupant.outbox, outbox));
    }

    pub fn announce(&mut self, message: Message) {
        self.pending.push((To::All, message));
    }

    pub fn tell(&mut self, outbox: &Arc<Outbox>, message: Message) {
        self.pending.push((To::Connection(Arc::clone(outbox)), message));
    }

    pub fn relay(&mut self, events: impl IntoIterator<Item = Addressed>) {
        let addressed = events
            .into_iter()
            .map(|Addressed { to, event }| (to.map_or(To::All, To::Player), Message::Event(event)));
        self.pending.extend(addressed);
    }

    /// Ends the next delivery to `outbox` with an `ok`.
    pub fn acknowledge(&mut self, outbox: &Arc<Outbox>, verb: Verb) {
        self.receipt = Some((Arc::clone(outbox), verb));
    }

    /// Takes back what has not been delivered.
    pub fn retract(&mut self) {
        self.pending.clear();
        self.receipt = None;
    }

    /// Puts all that is pending into each outbox at once, so that it costs each reader one write.
    ///
    /// An `ok` is written first. But nothing is written until all is queued, or on another thread,
    /// a reply to a later command could overtake these events.
    pub fn deliver(&mut self) {
        let (pending, receipt) = (std::mem::take(&mut self.pending), self.receipt.take());
        if pending.is_empty() && receipt.is_none() {
            return;
        }
        let mut json = None;
        for occupant in &self.occupants {
            occupant.outbox.queue(|reader, out| {
                let wanted = pending
                    .iter()
                    .enumerate()
                    .filter(|(_, (to, m))| to.includes(occupant) && !reader.ignores(m));
                if reader.mode == Mode::Json && self.occupants.len() > 1 {
                    let json = json.get_or_insert_with(|| SharedJson::of(&pending));
                    out.reserve(json.bytes.len() + ACKNOWLEDGEMENT);
                    wanted.for_each(|(index, _)| out.extend_from_slice(json.message(index)));
                } else {
                    out.reserve(USUAL_DELIVERY);
                    wanted.for_each(|(_, (_, message))| {
                        protocol::render(message, reader.mode, occupant.id(), out)
                    });
                }
            });
        }
        let served = receipt.map(|(outbox, verb)| {
            outbox.acknowledge(verb);
            Arc::as_ptr(&outbox)
        });
        let others = self.occupants.iter().filter(|o| Some(Arc::as_ptr(&o.outbox)) != served);
        self.backlog = others.map(|occupant| occupant.outbox.send()).max().unwrap_or(0);
    }
}

/// JSON is the same for every reader, so it is rendered once.
struct SharedJson {
    bytes: Vec<u8>,
    /// Where each message starts, and then where the last one ends.
    bounds: Vec<usize>,
}

impl SharedJson {
    fn of(messages: &[(To, Message)]) -> Self {
        let (mut bytes, mut bounds) =
            (Vec::with_capacity(USUAL_DELIVERY), Vec::with_capacity(messages.len() + 1));
        bounds.push(0);
        for (_, message) in messages {
            protocol::render(message, Mode::Json, None, &mut bytes);
            bounds.push(bytes.len());
        }
        Self { bytes, bounds }
    }

    fn message(&self, index: usize) -> &[u8] {
        &self.bytes[self.bounds[index]..self.bounds[index + 1]]
    }
}
