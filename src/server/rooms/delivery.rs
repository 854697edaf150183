//! Gets what a room has said to its readers, at a pace that they can take.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::Instant;

use super::Room;
use crate::server::connection::{Outbox, Timing};
use crate::server::limits;

/// How long a command waits for a slow reader.
const COMMAND_DELAY: Duration = Duration::from_millis(10);

impl Room {
    pub(super) fn deliver(&mut self) {
        self.queue();
        self.send(Timing::Now);
    }

    /// Puts all that was said into the outboxes. Nothing is written until all is queued, or on
    /// another thread, a reply to a later command could overtake it.
    pub(super) fn queue(&mut self) {
        if std::mem::replace(&mut self.listed_seats, self.table.seats_taken()) != self.listed_seats
        {
            self.directory.relist(self.table.config_in_force(), self.listed_seats);
        }
        let watchers = self.watchers();
        if std::mem::replace(&mut self.listed_watchers, watchers) != watchers {
            self.handle.stats.watchers.store(watchers, Relaxed);
        }
        if self.roster.drawing().next().is_none() {
            self.table.forget_last_deal();
        }
        let is_redrawn = std::mem::take(&mut self.redraw);
        if is_redrawn {
            for (member, outbox) in self.roster.drawing() {
                outbox.show(Some(Box::new(self.table.scene(member.id, &self.roster))));
            }
        }
        // Freed here, because a write leaves the CPU's caches cold.
        self.roster.queue(&std::mem::take(&mut self.messages), is_redrawn);
    }

    /// Commands that arrive together, as bots' bets do, cost each reader one write.
    pub(super) fn timing(&self) -> Timing {
        if self.handle.mailbox.is_empty() { Timing::Now } else { Timing::WithTheNext }
    }

    pub(super) fn send(&mut self, timing: Timing) {
        self.roster.send(timing);
        self.put_out_the_kicked();
    }

    pub(super) fn watchers(&self) -> usize {
        self.roster.connected().count().saturating_sub(self.table.people_seated())
    }

    /// Slows a sender whose commands could overflow the outbox of someone at the table.
    pub(super) fn protect_slow_readers(&self, sender: &Outbox) {
        if self.has_slow_reader(limits::FLOOD) {
            sender.pause_until(Instant::now() + COMMAND_DELAY);
        }
    }

    /// Whether a seated player is over `bytes` behind with their reading, but has not stopped.
    pub(super) fn has_slow_reader(&self, bytes: usize) -> bool {
        self.roster.connected().any(|(member, outbox)| {
            let backlog = outbox.backlog();
            backlog.bytes > bytes
                && self.table.knows(member.id)
                && backlog.stuck_since.is_none_or(|since| since.elapsed() < limits::PATIENCE)
        })
    }
}
