//! A connection's hold on the room that it is in.

use std::ops::Deref;
use std::sync::{Arc, Weak};

use futures::channel::oneshot;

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
        let (done, answer) = oneshot::channel();
        self.room.send(Request::Enter(self.entry.take().ok_or_else(room_closed)?, done));
        let welcome = answer.await.map_err(|_| room_closed())??;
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
        let (done, answer) = oneshot::channel();
        self.room.send(Request::Command(
            from,
            command,
            Reply { outbox: Arc::clone(outbox), verb, done },
        ));
        self.pace = answer.await.map_err(|_| room_closed())?;
        Ok(())
    }
}

impl Deref for Visit {
    type Target = RoomHandle;

    fn deref(&self) -> &RoomHandle {
        &self.room
    }
}
