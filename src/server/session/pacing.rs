//! What a command waits for before it goes to a room. Only its own connection is held up.

use std::future::poll_fn;
use std::task::Poll;

use tokio::time::{Instant, sleep_until};

use super::Session;
use crate::engine::{Argument, Order};
use crate::protocol::{Action, Code, Error, OwnerCommand, RoomCommand};
use crate::records::Password;
use crate::server::limits;
use crate::server::refusing::require;
use crate::server::rooms::RoomHandle;
use crate::server::sharing::{Turn, Turns};

impl Session<'_> {
    /// Applies this connection's limits, and waits for any odds that the room will need.
    pub(super) async fn prepare(&mut self, command: &mut RoomCommand) -> Result<(), Error> {
        match command {
            RoomCommand::Play(Action::Move(..)) | RoomCommand::Answer(_) if self.wants_odds() => {
                Box::pin(self.coach(command)).await;
                Ok(())
            }
            RoomCommand::Ask(_) => Box::pin(self.ask(command)).await,
            RoomCommand::Play(Action::SeatHouse) => {
                self.wait_out_noise(None).await?;
                Box::pin(self.wait_for_house_odds()).await
            }
            RoomCommand::Manage(_, OwnerCommand::Set(options, hash)) => {
                self.wait_out_noise(None).await?;
                if let Some(typed) = options.password.as_deref().filter(|typed| !typed.is_empty()) {
                    self.count_change()?;
                    *hash = Some(Box::pin(self.hash(Password::of_room(typed))).await?);
                }
                Ok(())
            }
            RoomCommand::Play(Action::Ready(Order { argument: Argument::Nothing, .. })) => Ok(()),
            RoomCommand::Play(Action::Ready(_) | Action::Request(_) | Action::SitOut)
            | RoomCommand::Manage(..) => self.wait_out_noise(None).await,
            RoomCommand::Say(chat) => {
                self.check_chat(chat.as_str())?;
                self.wait_out_noise(self.room.as_deref()).await
            }
            _ => Ok(()),
        }
    }

    fn check_chat(&mut self, chat: &str) -> Result<(), Error> {
        self.check_not_muted()?;
        let allowed = self.allowances().chat.take(limits::CHAT, Instant::now());
        let too_fast = "you are chatting too fast. Wait a moment, and say it again";
        require(allowed, Code::TooFast, too_fast)?;
        let has_key = "that has your key in it, so it was not sent. Keep the key secret";
        require(!self.gives_key_away(chat), Code::NotAllowed, has_key)
    }

    pub(super) fn check_hints(&self) -> Result<(), Error> {
        let off = "the host has turned hints off. The choice is yours alone";
        require(self.services.config.hints, Code::NoHints, off)
    }

    async fn wait_for_house_odds(&self) -> Result<(), Error> {
        for rules in [self.rules(), self.rules().game().rules()] {
            self.unless_closed(self.services.odds.get(rules, self.permit.origin(), true)).await??;
        }
        Ok(())
    }

    /// Waits until this connection's noise has died down, and in `room`, that of its address.
    pub(super) async fn wait_out_noise(&self, room: Option<&RoomHandle>) -> Result<(), Error> {
        let shared = room.map(|room| Instant::now() + room.noise_wait(self.permit.origin()));
        let own = self.room.as_ref().and_then(|visit| visit.pace.hushed_until);
        self.wait_until(own.max(shared)).await
    }

    pub(super) async fn wait_out_pause(&self) {
        let _ = self.wait_until(self.room.as_ref().and_then(|visit| visit.pace.paused_until)).await;
    }

    async fn wait_until(&self, time: Option<Instant>) -> Result<(), Error> {
        match time.filter(|&time| time > Instant::now()) {
            Some(time) => Box::pin(self.unless_closed(sleep_until(time))).await,
            None => Ok(()),
        }
    }

    pub(super) async fn turn_at(&self, work: &Turns) -> Result<Turn, Error> {
        self.unless_closed(work.take(self.permit.origin())).await?
    }

    /// A long wait must not keep a connection from its goodbye.
    pub(super) async fn unless_closed<T>(&self, wait: impl Future<Output = T>) -> Result<T, Error> {
        // Closing an outbox wakes its connection.
        let closed = poll_fn(|_| self.permit.outbox.closed().map_or(Poll::Pending, Poll::Ready));
        tokio::select! {
            biased;
            done = wait => Ok(done),
            _ = closed => Err(Error::new(Code::Unavailable, "this connection is closing")),
        }
    }

    /// Lets the other connections run, if this one has had its share of commands.
    pub(super) async fn take_turns(&mut self) {
        self.commands_run = (self.commands_run + 1) % limits::COMMANDS_A_TURN;
        if self.commands_run == 0 {
            tokio::task::yield_now().await;
        }
    }
}
