//! Gets what a room has said to its readers, at a pace that they can take.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::Instant;

use super::room::Room;
use crate::engine::PlayerId;
use crate::server::{clock, limits};

/// How long a command waits for a slow reader.
const COMMAND_DELAY: Duration = Duration::from_millis(10);

impl Room {
    /// Puts all that was said into the outboxes.
    pub(super) fn deliver(&mut self) {
        self.update_window();
        let drawing = self.audience.all().iter().filter(|listener| listener.draws);
        self.noise = 0;
        let is_redrawn = std::mem::take(&mut self.redraw);
        for listener in drawing.filter(|_| is_redrawn) {
            let scene = self.table.scene(listener.id, &self.books, clock::now());
            listener.outbox.show(Some(Box::new(scene)));
        }
        self.audience.queue(&std::mem::take(&mut self.messages));
        self.put_out_the_kicked();
    }

    fn update_window(&mut self) {
        let is_listed = !self.audience.all().is_empty() && self.charter().password.is_none();
        let (window, seated) = (&self.handle.window, self.table.seats_taken());
        if self.listed.replace((seated, is_listed)) != self.listed {
            self.directory.relist(self.table.config_in_force(), seated, is_listed);
        }
        window.watchers.store(self.watchers(), Relaxed);
        window.is_full.store(self.table.is_full(), Relaxed);
    }

    /// They stay, silent, until they have heard how their hands were settled.
    fn put_out_the_kicked(&mut self) {
        while let Some(kicked) =
            self.audience.all().iter().find(|own| own.is_kicked && !self.table.knows(own.id))
        {
            kicked.player.iter().for_each(|player| _ = player.move_to(None));
            self.audience.remove(kicked.id);
        }
    }

    pub(super) fn watchers(&self) -> usize {
        self.audience.all().len().saturating_sub(self.table.people_seated())
    }

    /// Slows a sender whose commands could overflow the outbox of someone at the table.
    pub(super) fn protect_slow_readers(&mut self, sender: PlayerId) {
        if self.has_slow_reader(limits::FLOOD) {
            self.audience.pause(sender, COMMAND_DELAY);
        }
    }

    /// Whether a seated player is over `bytes` behind with their reading, but has not stopped.
    pub(super) fn has_slow_reader(&self, bytes: usize) -> bool {
        self.audience.all().iter().any(|member| {
            let backlog = member.outbox.backlog();
            backlog.bytes > bytes
                && self.table.knows(member.id)
                && backlog.stuck_since.is_none_or(|since| since.elapsed() < limits::PATIENCE)
        })
    }

    /// Charges `id` for the noise among the messages that wait, if anyone else will hear it.
    pub(super) fn charge_noise(&mut self, id: PlayerId) {
        if let lines @ 1.. = self.noise
            && self.audience.all().len() > 1
            && let Some(member) = self.audience.get_mut(id)
        {
            let noise = &self.handle.window.noise;
            noise.charge(member.origin, lines);
            member.pace.hushed_until = Some(Instant::now() + noise.wait(member.origin));
        }
    }
}
