//! Gets what a room has said to its readers, at a pace that they can take.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::Instant;

use super::room::Room;
use crate::engine::PlayerId;
use crate::protocol::Message;
use crate::server::{clock, limits};
use crate::table::To;

/// How long a command waits for a slow reader.
const COMMAND_DELAY: Duration = Duration::from_millis(10);

impl Room {
    /// Puts all that was said into the outboxes.
    pub(super) fn deliver(&mut self) {
        self.update_window();
        let mut drawing = self.audience.all().iter().filter(|listener| listener.draws).peekable();
        if drawing.peek().is_none() {
            self.table.forget_last_deal();
        }
        let is_redrawn = std::mem::take(&mut self.redraw);
        for listener in drawing.filter(|_| is_redrawn) {
            listener.outbox.show(Some(Box::new(self.table.scene(
                listener.id,
                &self.books,
                clock::now(),
            ))));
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
}

impl Room {
    /// Charges `id` for the noise among the messages that wait, if anyone else will hear it.
    /// `was_ready` tells a changed bet from a round's first.
    pub(super) fn charge_noise(&mut self, id: PlayerId, was_ready: bool) {
        if self.audience.all().len() < 2 {
            return;
        }
        let announced = self.messages.iter().filter(|(to, _)| !matches!(to, To::Player(_)));
        let lines = announced.map(|(to, message)| match message {
            _ if *to == To::AllBut(id) => 1,
            // With the bet that ends the break.
            Message::Sitout { .. } => 2,
            Message::Joined(_) | Message::Left { .. } => 1,
            Message::Bet { who, .. } => usize::from(was_ready && who.id == id),
            // Itself, and the bet that it makes room for.
            Message::Unbet { .. } => 2,
            Message::Chat { text, .. } => text.as_str().len().div_ceil(80),
            _ => 0,
        });
        if let lines @ 1.. = lines.sum()
            && let Some(member) = self.audience.get_mut(id)
        {
            let noise = &self.handle.window.noise;
            noise.charge(member.origin, lines);
            member.pace.hushed_until = Some(Instant::now() + noise.wait(member.origin));
        }
    }
}
