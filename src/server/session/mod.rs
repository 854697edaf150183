//! What one connection's commands mean: who it is, where it is, and who answers each command.

mod entering;
mod identity;
mod lobby;

use std::sync::Arc;

use tokio::sync::OwnedMutexGuard;
use tokio::time::Instant;
use tracing::Instrument;

use super::admission::Pass;
use super::limits;
use super::outbox::Closure;
use super::players::Player;
use super::room::{Answer, Ask, RoomHandle};
use super::throttle::Throttle;
use crate::odds::Analysis;
use crate::protocol::{Code, Command, Error, Farewell, Message, Request, Verb};
use crate::table::Action;

pub struct Session<'a> {
    pass: &'a Pass,
    identity: Option<Identity>,
    room: Option<RoomHandle>,
    coached: bool,
    /// The odds in `room`, kept while they are used for coaching.
    odds: Option<Arc<Analysis>>,
    chat: Throttle,
    guesses: Throttle,
    registrations: Throttle,
}

struct Identity {
    player: Arc<Player>,
    _lease: OwnedMutexGuard<()>,
}

impl<'a> Session<'a> {
    pub fn new(pass: &'a Pass) -> Self {
        Self {
            pass,
            identity: None,
            room: None,
            coached: false,
            odds: None,
            chat: Throttle::default(),
            guesses: Throttle::default(),
            registrations: Throttle::default(),
        }
    }

    /// Runs one line, and ends it with exactly one `ok` or `error`.
    pub async fn run(&mut self, line: &str) {
        self.room.take_if(|room| !room.is_open());
        let outcome = match Command::parse(line) {
            Ok((verb, Command::Room(request))) if self.room.is_some() => {
                self.ask_room(verb, request).await
            }
            // Boxed, so that the commands of play do not pay for the size of the others.
            Ok((verb, command)) => {
                let span = self.pass.span();
                let outcome = Box::pin(self.run_in_lobby(verb, command).instrument(span)).await;
                outcome.map(|()| self.reply(&Message::Ok(verb)))
            }
            Err(error) => Err(error),
        };
        if let Err(error) = outcome {
            self.reply(&Message::Error(error));
        }
    }

    fn reply(&self, message: &Message) {
        self.pass.outbox.reply(message);
    }

    fn player(&self) -> Option<&Arc<Player>> {
        self.identity.as_ref().map(|identity| &identity.player)
    }

    /// Unless the request is refused, it has had its `ok` when this returns.
    async fn ask_room(&mut self, verb: Verb, request: Request) -> Result<(), Error> {
        let odds = match &request {
            Request::Say(_) if !self.chat.take(limits::CHAT, Instant::now()) => {
                return Err(Error::new(
                    Code::TooFast,
                    "you are chatting too fast. Wait a moment, and say it again",
                ));
            }
            Request::Hint => self.check_hints().map(|()| None)?,
            Request::Act(Action::SeatHouse) => Box::pin(self.room_odds()).await?,
            // A move is not refused for want of a coach.
            Request::Act(Action::Move(..)) | Request::Answer(_) if self.coached => {
                Box::pin(self.room_odds()).await.unwrap_or(None)
            }
            _ => None,
        };
        let room = self.room.as_ref().ok_or_else(lobby::not_joined)?;
        match room.ask(&self.pass.outbox, Ask::Command { verb, request, odds }).await? {
            Answer::Done => return Ok(()),
            Answer::Quit => Box::pin(self.quit()).await,
            Answer::Decision(decision) => {
                if let Some(odds) = Box::pin(self.room_odds()).await? {
                    self.reply(&Message::Hint(Box::new(odds.values(&decision))));
                }
            }
        }
        self.reply(&Message::Ok(verb));
        Ok(())
    }

    fn check_hints(&self) -> Result<(), Error> {
        let off = || {
            Error::new(Code::NoHints, "the host has turned hints off. The choice is yours alone")
        };
        self.pass.server.config.hints.then_some(()).ok_or_else(off)
    }

    /// The odds of this room's game, if it has any. Only this connection waits for them.
    async fn room_odds(&mut self) -> Result<Option<Arc<Analysis>>, Error> {
        let rules = self.room.as_ref().and_then(|room| room.venue().settings.rules.blackjack());
        let odds = match (&self.odds, rules) {
            (Some(odds), _) => Arc::clone(odds),
            (None, Some(rules)) => self.pass.server.analyst.analysis(rules).await?,
            (None, None) => return Ok(None),
        };
        self.odds = self.coached.then(|| Arc::clone(&odds));
        Ok(Some(odds))
    }

    async fn quit(&mut self) {
        self.leave().await;
        self.pass.outbox.close(Closure::Bye(Farewell::Quit));
    }

    /// Ends the session, and waits for the room's last words to a client that may still be reading.
    pub async fn end(&mut self) {
        if let Some(answer) = self.let_go() {
            let _ = answer.await;
        }
    }

    /// Gives up the name and tells the room, unless another connection is taking both over.
    fn let_go(&mut self) -> Option<impl Future<Output = Result<Answer, Error>> + use<>> {
        // The lease lasts until the room has been told, so that a `RESUME` finds it told.
        let (identity, outbox) = (self.identity.take(), &self.pass.outbox);
        let is_own = identity
            .as_ref()
            .is_none_or(|identity| self.pass.server.players.release(&identity.player, outbox));
        self.room.take().filter(|_| is_own).map(|room| room.ask(outbox, Ask::Gone))
    }
}

/// However a connection's task ends, it leaves no ghost.
impl Drop for Session<'_> {
    fn drop(&mut self) {
        drop(self.let_go());
    }
}
