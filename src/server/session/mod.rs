//! What one connection's commands mean: who it is, where it is, and who answers each command.

mod attempting;
mod contest;
mod entering;
mod identity;
mod inviting;
mod lists;
mod lobby;
mod operating;
mod pacing;
mod registering;
mod review;
mod ssh_keys;
pub mod task;
mod training;

use std::sync::Arc;

use futures::future::OptionFuture;
use tokio::time::Instant;
use tracing::Instrument;

use crate::engine::{Name, PlayerId};
use crate::games::Rules;
use crate::protocol::{Command, Error, Message, NoticeCode, RoomCommand, RoomConfig, Verb};
use crate::records::{ConnectionMark, Key, RowId};
use crate::server::connection::admission::ConnectionPermit;
use crate::server::contests::Entry;
use crate::server::moderation::Caller;
use crate::server::players::{Lease, Player};
use crate::server::rooms::{Request, Visit, room_closed};
use crate::server::services::Services;
use crate::server::throttle::Throttle;

pub struct Session<'a> {
    pub services: &'a Services,
    pub permit: &'a ConnectionPermit,
    caller: Arc<Caller>,
    mark: ConnectionMark,
    identity: Option<Identity>,
    room: Option<Visit>,
    /// In place of a room.
    attempt: Option<Entry>,
    /// Made when the first is used, which most bots never do.
    allowances: Option<Box<Allowances>>,
    commands_run: u8,
    has_had_password_warning: bool,
}

#[derive(Default)]
struct Allowances {
    chat: Throttle,
    guesses: Throttle,
    registrations: Throttle,
    /// Of passwords and spare keys.
    secret_changes: Throttle,
    qr_codes: Throttle,
    /// The guests that it has been, and whether each has played.
    left_behind: Vec<(bool, RowId)>,
}

struct Identity {
    player: Arc<Player>,
    key: Option<Key>,
    _lease: Lease,
}

impl<'a> Session<'a> {
    pub fn new(services: &'a Services, permit: &'a ConnectionPermit) -> Self {
        Self {
            services,
            permit,
            caller: services.operators.callers.add(permit),
            mark: ConnectionMark::random(),
            identity: None,
            room: None,
            attempt: None,
            allowances: None,
            commands_run: 0,
            has_had_password_warning: false,
        }
    }

    /// Runs one line. It ends in exactly one `ok` or `error`, which may be a room's to send.
    pub async fn run(&mut self, line: &str, started: Instant) {
        self.room.take_if(|visit| visit.is_over());
        self.caller.heard_at(started);
        self.wait_out_pause().await;
        let outcome = match Command::parse(line, self.rules()) {
            Ok((verb, Command::Room(command))) if self.room.is_some() => {
                self.run_in_room(verb, command).await
            }
            Ok((verb, Command::Room(command))) if self.attempt.is_some() => {
                let outcome = Box::pin(self.run_in_attempt(command)).await;
                outcome.map(|()| self.reply(&Message::Ok { command: verb }))
            }
            // Boxed, so that the commands of play do not pay for the size of the others.
            Ok((verb, command)) => {
                let span = self.permit.span();
                let outcome = Box::pin(self.run_in_lobby(verb, command).instrument(span)).await;
                self.report_in();
                outcome.map(|()| self.reply(&Message::Ok { command: verb }))
            }
            Err(error) => Err(error),
        };
        if let Err(error) = outcome {
            self.reply(&Message::Error(error));
        }
        self.services.metrics.command_took(started);
        self.take_turns().await;
    }

    /// The room itself adds the `ok` or `error`, so that it follows the command's events directly.
    async fn run_in_room(&mut self, verb: Verb, mut command: RoomCommand) -> Result<(), Error> {
        self.prepare(&mut command).await?;
        let id = self.id();
        let Some(visit) = &mut self.room else { return Err(room_closed()) };
        visit.command(id, verb, command, &self.permit.outbox).await
    }

    fn reply(&self, message: &Message) {
        self.permit.outbox.reply(message);
    }

    fn tip(&self, sentence: &str) {
        self.reply(&NoticeCode::Tip.saying(sentence));
    }

    fn allowances(&mut self) -> &mut Allowances {
        self.allowances.get_or_insert_default()
    }

    fn player(&self) -> Option<&Arc<Player>> {
        self.identity.as_ref().map(|identity| &identity.player)
    }

    /// The player's row, unless they are a guest.
    fn registered(&self) -> Option<RowId> {
        self.player()?.registered()
    }

    fn room_config(&self) -> Option<Arc<RoomConfig>> {
        self.room.as_ref().map(|room| room.config())
    }

    fn room_name(&self) -> Option<Name> {
        self.room.as_ref().map(|room| room.name())
    }

    /// What rooms know this connection by.
    fn id(&self) -> PlayerId {
        self.player().map_or(PlayerId::Nameless(self.permit.id()), |player| player.id)
    }

    /// Those of the room that it is in, or else the host's.
    fn rules(&self) -> Rules {
        self.room_config().map_or(self.services.config.settings.rules, |room| room.settings.rules)
    }

    /// Gives up the player, and waits for the room's last words to a client that may still be reading.
    pub async fn let_go(&mut self) {
        let (identity, room_told) = self.hang_up();
        // A stopping server's next start takes all who were connected for gone.
        if self.services.directory.is_closing() {
            return;
        }
        OptionFuture::from(room_told).await;
        // The lease lasts until this is stored, so that it cannot overwrite what a `RESUME` stores.
        if let Some(Identity { player, .. }) = &identity {
            let _ = self.services.players.store_whereabouts(player, player.room(), true).await;
            self.services.departed.notify_one();
        }
    }

    /// Frees the name and tells the room, unless another connection is taking both over.
    fn hang_up(&mut self) -> (Option<Identity>, Option<impl Future + use<>>) {
        self.hold_attempt();
        let (id, identity, room) = (self.id(), self.identity.take(), self.room.take());
        if let Some(Identity { player, .. }) = &identity {
            player.keep_ignored(self.permit.outbox.with_reader(|reader| reader.ignored.clone()));
            if !self.services.players.release(player, &self.permit.outbox) {
                return (None, None);
            }
        }
        (identity, room.map(|room| room.ask(move |done| Request::Drop(id, done))))
    }
}

/// However a connection's task ends, it leaves no ghost.
impl Drop for Session<'_> {
    fn drop(&mut self) {
        drop(self.hang_up());
        self.services.operators.callers.remove(self.permit);
    }
}
