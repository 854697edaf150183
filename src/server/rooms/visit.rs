//! A connection's hold on the room that it is in.

use std::ops::Deref;
use std::sync::{Arc, Weak};

use super::audience::Pace;
use super::handle::{Reply, Request, Reservation, RoomHandle, room_closed};
use crate::engine::PlayerId;
use crate::protocol::{Error, RoomCommand, Verb};
use crate::server::connection::Outbox;

pub struct Visit {
    room: RoomHandle,
    /// Lasts for as long as the connection is in the room's audience.
    welcome: Weak<()>,
    /// As of its latest command.
    pub pace: Pace,
}

impl Reservation {
    pub async fn enter(mut self) -> Result<Visit, Error> {
        let entry = self.entry.take().ok_or_else(room_closed)?;
        let welcome = self.room.ask(|done| Request::Enter(entry, done)).await??;
        Ok(Visit { room: self.room.clone(), welcome, pace: Pace::default() })
    }
}

impl Visit {
    /// The room has closed, or has put the connection out.
    pub fn is_over(&self) -> bool {
        self.welcome.strong_count() == 0
    }

    /// Waits until the room has answered the command. It fails only if the room cannot.
    pub async fn command(
        &mut self,
        from: PlayerId,
        verb: Verb,
        command: RoomCommand,
        outbox: &Arc<Outbox>,
    ) -> Result<(), Error> {
        let reply = |done| Reply { outbox: Arc::clone(outbox), verb, done };
        self.pace = self.room.ask(|done| Request::Command(from, command, reply(done))).await?;
        Ok(())
    }
}

impl Deref for Visit {
    type Target = RoomHandle;

    fn deref(&self) -> &RoomHandle {
        &self.room
    }
}
