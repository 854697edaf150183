//! The room actor: one task that owns a table, feeds it mail and time, and delivers its events.

mod audience;
mod door;
mod ledger;
mod mail;
mod requests;

use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use audience::Audience;
use futures::channel::{mpsc, oneshot};
use futures::{FutureExt, StreamExt};
use ledger::Member;
use mail::DoorSign;
pub use mail::{Answer, Ask, Entry, Mail, Purpose, RoomHandle};
use tokio::time::{Instant, sleep, sleep_until};
use tracing::Span;

use super::outbox::{Closure, Outbox};
use super::{Server, limits};
use crate::odds::Analysis;
use crate::protocol::{Advisory, Error, Farewell, Message};
use crate::table::{Action, Input, Refusal, RoomConfig, Table};

/// How long a step of a game, or an answer, waits for a slow reader.
const PACE: Duration = Duration::from_millis(10);

struct Room {
    server: Arc<Server>,
    handle: RoomHandle,
    mailbox: mpsc::UnboundedReceiver<Mail>,
    table: Table,
    audience: Audience,
    /// The people that the table knows, whether or not they are still connected.
    members: Vec<Member>,
    /// Connections that were promised a place, and have yet to enter.
    promised: usize,
    /// What the house players play by.
    chart: Option<Arc<Analysis>>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Nobody has entered yet.
    New,
    Open,
    WindingDown,
    Halted,
}

/// Opens a room. It closes by itself once it is empty.
pub fn spawn(server: &Arc<Server>, venue: Arc<RoomConfig>) -> RoomHandle {
    let (sender, mailbox) = mpsc::unbounded();
    let sign =
        Arc::new(DoorSign { venue: Arc::clone(&venue), seated: 0.into(), watchers: 0.into() });
    let handle = RoomHandle { mailbox: sender, sign };
    let room = Box::new(Room {
        server: Arc::clone(server),
        handle: handle.clone(),
        mailbox,
        table: server.config.table(venue),
        audience: Audience::default(),
        members: Vec::new(),
        promised: 0,
        chart: None,
        stage: Stage::New,
    });
    server.rooms.spawn(room.live());
    handle
}

impl Room {
    async fn live(mut self: Box<Self>) {
        tracing::info!(parent: &self.span(), rules = %self.table.venue().settings.rules, "opened");
        self.server.metrics.rooms.inc();
        if AssertUnwindSafe(self.run()).catch_unwind().await.is_err() {
            self.fail();
        }
        self.server.metrics.rooms.dec();
        tracing::debug!(parent: &self.span(), "closed");
    }

    /// Made for each line that is logged, because entering a span at every wake costs CPU.
    fn span(&self) -> Span {
        tracing::info_span!(parent: None, "room", name = %self.handle.venue().name)
    }

    async fn run(&mut self) {
        let mut timer = pin!(sleep_until(Instant::now()));
        let mut armed = false;
        loop {
            let (playing, paused) = match self.table.wants_step() {
                true if self.has_slow_reader(limits::BACKLOG) => {
                    (false, Some(Instant::now() + PACE))
                }
                wants_step => (wants_step, None),
            };
            // A timer that is too early is left to fire: a tick with nothing due does nothing.
            let deadline =
                self.table.deadline().map(Instant::from_std).into_iter().chain(paused).min();
            if let Some(deadline) =
                deadline.filter(|&deadline| !armed || deadline < timer.deadline())
            {
                timer.as_mut().reset(deadline);
                armed = true;
            }

            let mail = tokio::select! {
                biased;
                () = &mut timer, if armed => {
                    armed = false;
                    Mail::Tick
                }
                Some(mail) = self.mailbox.next() => mail,
                () = tokio::task::yield_now(), if playing => Mail::Step,
            };
            // Boxed, so that a room that only waits stays small.
            if Box::pin(self.open_mail(mail)).await.is_break() {
                return;
            }
        }
    }

    async fn open_mail(&mut self, mail: Mail) -> ControlFlow<()> {
        let mut asked = None;
        match mail {
            Mail::Ask { from, ask, reply } => asked = Some((reply, self.answer(&from, ask).await)),
            Mail::Tick => self.feed(Input::Tick),
            Mail::Step => self.feed(Input::Step),
            Mail::EndHolds => self.feed(Input::EndHolds),
            Mail::WindDown => self.wind_down(),
            Mail::Halt => self.stage = Stage::Halted,
            #[cfg(test)]
            Mail::Panic => panic!("a test asked this room to fail"),
        }
        self.conclude().await;
        let over = self.close_if_done();
        if let Some((reply, answer)) = asked {
            self.reply(reply, answer);
        }
        if over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    async fn answer(&mut self, from: &Arc<Outbox>, ask: Ask) -> Result<Answer, Error> {
        match ask {
            Ask::Command { verb, request, odds } => {
                return self.serve(from, verb, request, odds).await;
            }
            Ask::Promise { seat_for } => self.promise(from, seat_for)?,
            Ask::Enter(entry) => self.enter(from, *entry).await?,
            Ask::Leave => self.show_out(from, false).await,
            Ask::Gone => self.show_out(from, true).await,
        }
        Ok(Answer::Done)
    }

    /// A connection sends nothing more until it has its answer, so a late one slows a flood.
    fn reply(&self, to: oneshot::Sender<Result<Answer, Error>>, answer: Result<Answer, Error>) {
        if self.audience.backlog > limits::FLOOD && self.has_slow_reader(limits::FLOOD) {
            tokio::spawn(sleep(PACE).map(|()| drop(to.send(answer))));
        } else {
            let _ = to.send(answer);
        }
    }

    fn apply(&mut self, input: Input) -> Result<(), Refusal> {
        self.audience.relay(self.table.apply(input, now())?);
        Ok(())
    }

    /// For an input that the table has no reason to refuse.
    fn feed(&mut self, input: Input) {
        self.apply(input).expect("the table accepts this input");
    }

    /// Plays the house's hands and settles what is finished, and then delivers all that was said.
    async fn conclude(&mut self) {
        loop {
            if let Some(((id, decision), chart)) =
                self.table.house_decision().zip(self.chart.as_ref())
            {
                self.feed(Input::Act(id, Action::Move(chart.best(&decision), None)));
            } else if self.table.finished().is_some() {
                self.settle().await;
            } else {
                break;
            }
        }
        self.report_stakes();
        self.handle.sign.seated.store(self.table.seats_taken(), Relaxed);
        self.handle.sign.watchers.store(self.watchers(), Relaxed);
        self.audience.deliver();
    }

    fn watchers(&self) -> usize {
        self.audience.occupants.len().saturating_sub(self.table.people_seated())
    }

    /// Whether a seated player is over `bytes` behind with their reading, but has not stopped.
    fn has_slow_reader(&self, bytes: usize) -> bool {
        let seated = self
            .audience
            .occupants
            .iter()
            .filter(|o| o.id().is_some_and(|id| self.table.knows(id)));
        seated.map(|occupant| occupant.outbox.backlog()).any(|backlog| {
            backlog.bytes > bytes
                && backlog.stuck_since.is_none_or(|since| since.elapsed() < limits::PATIENCE)
        })
    }

    fn wind_down(&mut self) {
        let shared = self.table.is_shared_round();
        self.audience.announce(Message::Advisory(Advisory::Shutdown(
            shared.then_some(limits::SHUTDOWN_GRACE),
        )));
        self.stage = if shared { Stage::WindingDown } else { Stage::Halted };
        self.feed(Input::Close);
    }

    fn close_if_done(&mut self) -> bool {
        let (directory, playing) = (&self.server.directory, self.table.is_in_round());
        match self.stage {
            Stage::New | Stage::Open => {
                let empty = self.audience.occupants.is_empty() && self.promised == 0 && !playing;
                empty
                    && directory.retire(&self.table.venue().name, || self.handle.mailbox.is_empty())
            }
            Stage::WindingDown if playing => false,
            Stage::WindingDown | Stage::Halted => {
                self.feed(Input::Retire);
                self.audience.deliver();
                self.audience
                    .occupants
                    .iter()
                    .for_each(|o| o.outbox.close(Closure::Bye(Farewell::Shutdown)));
                true
            }
        }
    }

    /// After a panic. The table is not touched again, and nothing unsettled ever left an account,
    /// so letting go of the members is all that it takes to return their stakes.
    fn fail(&mut self) {
        let name = self.handle.venue().name.clone();
        tracing::error!(parent: &self.span(), "the room panicked, and is closed");
        self.server.metrics.room_failures.inc();
        self.server.directory.retire(&name, || true);
        self.mailbox.close();
        self.members.clear();
        self.audience.retract();
        self.audience.announce(Message::Advisory(Advisory::RoomFailed(name)));
        self.audience.deliver();
    }
}

/// The time by tokio's clock, which tests can pause.
fn now() -> std::time::Instant {
    Instant::now().into_std()
}
