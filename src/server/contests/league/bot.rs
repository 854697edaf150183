//! An entrant's bot, for as long as it is entered.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::schedule::Pair;
use crate::classroom::Placing;
use crate::engine::{Name, PlayerId};
use crate::protocol::Message;
use crate::server::connection::Outbox;

/// How long a match waits for a bot whose connection has dropped.
pub const GRACE: Duration = Duration::from_secs(10);

pub struct Bot {
    pub id: PlayerId,
    pub name: Name,
    pub is_benchmark: bool,
    pub link: Link,
    /// The match that it is in.
    pub pair: Option<Pair>,
    /// Its clock ran out in its last match before it had made a move.
    pub is_silent: bool,
    /// A league ended while it was away.
    pub unheard: Option<Placing>,
}

pub enum Link {
    Here(Arc<Outbox>),
    Dropped(Instant),
}

impl Bot {
    pub fn is_here(&self) -> bool {
        matches!(self.link, Link::Here(_))
    }

    pub fn is_gone(&self, now: Instant) -> bool {
        matches!(self.link, Link::Dropped(since) if now >= since + GRACE)
    }

    pub fn queue(&self, messages: impl IntoIterator<Item = Message>) {
        let Link::Here(outbox) = &self.link else { return };
        outbox.queue(|reader, out| {
            messages.into_iter().for_each(|message| reader.write(&message, Some(self.id), out));
        });
    }

    /// Tells it how the league ended, now or if it is soon back.
    pub fn announce(&mut self, placing: Placing) {
        if self.is_here() {
            self.queue([Message::League(Box::new(placing))]);
        } else {
            self.unheard = Some(placing);
        }
    }
}
