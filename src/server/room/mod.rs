//! The room actor: one task that owns a table, feeds it requests and time, and delivers what it says.

mod closing;
mod commands;
mod directory;
mod door;
mod handle;
mod ledger;
mod roster;

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use closing::Stage;
pub use directory::Directory;
use futures::channel::mpsc;
use futures::{FutureExt, StreamExt};
use handle::RoomStats;
pub use handle::{Entry, Passage, Purpose, Request, RoomHandle, Step};
use roster::Roster;
use tokio::time::{Instant, sleep_until};
use tracing::Span;

use super::limits;
use super::outbox::Outbox;
use crate::game::PlayerId;
use crate::protocol::{Action, Message, Refusal, RoomConfig};
use crate::table::{Context, Input, Table, Task, To};

/// How long a step of a game, or a command, waits for a slow reader.
const PACE: Duration = Duration::from_millis(10);

struct Room {
    directory: Arc<Directory>,
    handle: RoomHandle,
    mailbox: mpsc::UnboundedReceiver<Request>,
    table: Table,
    /// What the table last asked to have done.
    task: Option<Task>,
    roster: Roster,
    /// What has been said, and not yet delivered.
    messages: Vec<(To, Message)>,
    /// Connections that have a place reserved, and have yet to enter.
    reserved: usize,
    stage: Stage,
}

impl Room {
    /// Opens a room. It closes by itself once it is empty.
    fn spawn(directory: &Arc<Directory>, config: Arc<RoomConfig>) -> RoomHandle {
        let (sender, mailbox) = mpsc::unbounded();
        let stats = RoomStats { config: Arc::clone(&config), seated: 0.into(), watchers: 0.into() };
        let handle = RoomHandle { mailbox: sender, stats: Arc::new(stats) };
        let room = Box::new(Self {
            directory: Arc::clone(directory),
            handle: handle.clone(),
            mailbox,
            roster: Roster::new(config.settings.rules.game()),
            table: directory.config.table(config),
            task: None,
            messages: Vec::new(),
            reserved: 0,
            stage: Stage::New,
        });
        directory.tasks.spawn(room.live());
        handle
    }

    async fn live(mut self: Box<Self>) {
        tracing::info!(parent: &self.span(), rules = %self.table.config().settings.rules, "opened");
        self.directory.metrics.rooms.inc();
        if AssertUnwindSafe(self.run()).catch_unwind().await.is_err() {
            self.fail();
        }
        self.directory.metrics.rooms.dec();
        tracing::debug!(parent: &self.span(), "closed");
    }

    /// Made for each line that is logged, because entering a span at every wake costs CPU.
    fn span(&self) -> Span {
        tracing::info_span!(parent: None, "room", name = %self.handle.config().name)
    }

    async fn run(&mut self) {
        let mut timer = pin!(sleep_until(Instant::now()));
        let mut armed = false;
        while self.stage != Stage::Closed {
            let wants_step = self.task == Some(Task::Step);
            let paused = (wants_step && self.has_slow_reader(limits::BACKLOG))
                .then(|| Instant::now() + PACE);
            // A timer that is too early is left to fire: a tick with nothing due does nothing.
            let deadline =
                self.table.deadline().map(Instant::from_std).into_iter().chain(paused).min();
            if let Some(deadline) = deadline.filter(|&due| !armed || due < timer.deadline()) {
                timer.as_mut().reset(deadline);
                armed = true;
            }
            let request = tokio::select! {
                biased;
                () = &mut timer, if armed => {
                    armed = false;
                    Request::Table(Input::Tick)
                }
                Some(request) = self.mailbox.next() => request,
                () = tokio::task::yield_now(), if wants_step && paused.is_none() => {
                    Request::Table(Input::Step)
                }
            };
            // Boxed, so that a room that only waits stays small.
            Box::pin(self.serve(request)).await;
        }
    }

    async fn serve(&mut self, request: Request) {
        match request {
            Request::Command(from, command, reply) => {
                let outcome = self.run_command(from, command).await;
                self.do_tasks().await;
                self.directory.metrics.command_took(reply.started);
                self.protect_slow_readers(&reply.outbox);
                self.deliver(|| reply.send(outcome));
                return self.close_if_done();
            }
            Request::Door(passage, done) => {
                let outbox = Arc::clone(&passage.outbox);
                let outcome = Box::pin(self.pass(*passage)).await;
                self.conclude().await;
                self.protect_slow_readers(&outbox);
                self.close_if_done();
                return drop(done.send(outcome));
            }
            Request::Table(input) => self.feed(input),
            Request::WindDown => self.wind_down(),
            Request::Halt => self.stage = Stage::Halted,
            #[cfg(test)]
            Request::Panic => panic!("a test asked this room to fail"),
        }
        self.conclude().await;
        self.close_if_done();
    }

    fn apply(&mut self, input: Input) -> Result<(), Refusal> {
        let mut cx = Context { now: now(), bank: &mut self.roster, messages: &mut self.messages };
        self.task = self.table.apply(input, &mut cx)?;
        Ok(())
    }

    /// For an input that the table has no reason to refuse.
    fn feed(&mut self, input: Input) {
        self.apply(input).expect("the table accepts this input");
    }

    fn tell(&mut self, id: PlayerId, message: Message) {
        self.messages.push((To::Player(id), message));
    }

    fn announce(&mut self, message: Message) {
        self.messages.push((To::All, message));
    }

    /// Plays the house's hands, and settles what is finished.
    async fn do_tasks(&mut self) {
        loop {
            match &self.task {
                Some(Task::HouseMove(id, prompt)) => {
                    let best = self.advise(prompt).and_then(|advice| advice.best());
                    let action = best.map_or(prompt.fallback.0, |(action, _)| action);
                    self.feed(Input::Act(*id, Action::Move(action, None)));
                }
                Some(Task::Settle) => self.settle().await,
                Some(Task::Step | Task::Rebuy(_)) | None => return,
            }
        }
    }

    async fn conclude(&mut self) {
        self.do_tasks().await;
        self.deliver(|| ());
    }

    /// Writes all that was said. Nothing is written until all is queued, or on another thread, a
    /// reply to a later command could overtake it. Then `answer` goes first.
    fn deliver(&mut self, answer: impl FnOnce()) {
        self.handle.stats.seated.store(self.table.seats_taken(), Relaxed);
        self.handle.stats.watchers.store(self.watchers(), Relaxed);
        let messages = std::mem::take(&mut self.messages);
        if messages.is_empty() {
            return answer();
        }
        self.roster.queue(&messages);
        answer();
        self.roster.connected().for_each(|(_, outbox)| outbox.send());
    }

    fn watchers(&self) -> usize {
        self.roster.connected().count().saturating_sub(self.table.people_seated())
    }

    /// Slows a sender whose commands could overflow the outbox of someone at the table.
    fn protect_slow_readers(&self, sender: &Outbox) {
        if self.has_slow_reader(limits::FLOOD) {
            sender.pause_until(Instant::now() + PACE);
        }
    }

    /// Whether a seated player is over `bytes` behind with their reading, but has not stopped.
    fn has_slow_reader(&self, bytes: usize) -> bool {
        let seated = self.roster.connected().filter(|(member, _)| self.table.knows(member.id));
        seated.map(|(_, outbox)| outbox.backlog()).any(|backlog| {
            backlog.bytes > bytes
                && backlog.stuck_since.is_none_or(|since| since.elapsed() < limits::PATIENCE)
        })
    }
}

/// The time by tokio's clock, which tests can pause.
fn now() -> std::time::Instant {
    Instant::now().into_std()
}
