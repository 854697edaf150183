//! The room actor: one task that owns a table, feeds it requests and time, and delivers what it says.

mod advice;
mod briefing;
mod closing;
mod commands;
mod delivery;
mod directory;
mod door;
mod handle;
mod keeping;
mod kicking;
mod ledger;
mod listing;
mod look_alikes;
mod noise;
mod oversight;
mod owner;
mod restarting;
mod roster;
mod shared_json;

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use closing::Stage;
pub use directory::Directory;
use futures::channel::mpsc;
use futures::{FutureExt, StreamExt};
use handle::RoomStats;
pub use handle::{Entry, Passage, Purpose, Request, RoomHandle, Step};
pub use oversight::Intervention;
use roster::Roster;
use tokio::time::{Instant, sleep_until};
use tracing::Span;

use crate::engine::{Name, PlayerId};
use crate::protocol::{Action, Message, Refusal, RoomConfig};
use crate::server::limits;
use crate::server::odds::PinnedOdds;
use crate::server::room_state::{Keepsake, Ownership};
use crate::table::{Context, Input, Table, Task, To};

/// How long a step of a game that plays by itself waits for a slow reader.
const STEP_DELAY: Duration = Duration::from_millis(100);
/// What most commands cause, so that the list seldom has to grow.
const USUAL_MESSAGES: usize = 8;

struct Room {
    directory: Arc<Directory>,
    handle: RoomHandle,
    mailbox: mpsc::UnboundedReceiver<Request>,
    table: Table,
    /// What the table last asked to have done.
    task: Option<Task>,
    roster: Roster,
    /// A public room has no owner.
    ownership: Option<Ownership>,
    keepsake: Option<Keepsake>,
    /// What has been said, and not yet delivered.
    messages: Vec<(To, Message)>,
    /// The table may have changed since it was last drawn.
    redraw: bool,
    /// Connections that have a place reserved, and have yet to enter.
    reserved: usize,
    stage: Stage,
    /// It was open before a restart, and so stays open for a while even if it is empty.
    awaits_its_people: bool,
    /// An operator has closed it, and it lasts only for the round in play.
    is_condemned: bool,
    /// Changes of name that the standings take up once the round in play is counted.
    renames: Vec<(Name, Option<Name>)>,
    /// How many players and watchers the directory shows.
    listed_seats: usize,
    listed_watchers: usize,
    /// What the house players play by, if the cache might forget it.
    odds: Option<PinnedOdds>,
}

impl Room {
    /// Opens a room. It closes by itself once it is empty.
    fn spawn(directory: &Arc<Directory>, config: Arc<RoomConfig>) -> RoomHandle {
        let (sender, mailbox) = mpsc::unbounded();
        let stats = RoomStats {
            config: Arc::clone(&config),
            watchers: 0.into(),
            noise: Default::default(),
        };
        let handle = RoomHandle { mailbox: sender, stats: Arc::new(stats) };
        let room = Box::new(Self {
            directory: Arc::clone(directory),
            handle: handle.clone(),
            mailbox,
            roster: Roster::new(Arc::clone(&config)),
            ownership: None,
            keepsake: None,
            table: directory.config.table(config),
            task: None,
            messages: Vec::new(),
            redraw: false,
            reserved: 0,
            stage: Stage::New,
            awaits_its_people: false,
            is_condemned: false,
            renames: Vec::new(),
            listed_seats: 0,
            listed_watchers: 0,
            odds: None,
        });
        directory.tasks.spawn(room.live());
        handle
    }

    async fn live(mut self: Box<Self>) {
        if self.directory.logged_openings.take(()) {
            let rules = self.table.config().settings.rules;
            tracing::info!(parent: &self.span(), %rules, "opened");
        }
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
                .then(|| Instant::now() + STEP_DELAY);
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
                    Request::Table(if paused.is_some() { Input::Step } else { Input::Tick })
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
                self.messages.reserve(USUAL_MESSAGES);
                let was_ready = self.table.is_ready(from);
                let outcome = self.run_command(from, command).await;
                self.charge_noise(from, was_ready);
                self.review_owner();
                self.do_tasks().await;
                self.protect_slow_readers(&reply.outbox);
                self.queue();
                self.directory.batch.after_the_others(&self.handle.stats).await;
                self.directory.metrics.command_took(reply.started);
                let timing = self.timing();
                reply.send(outcome, timing);
                self.send(timing);
                return self.close_if_done();
            }
            Request::Door(passage, done) => {
                let outbox = Arc::clone(&passage.outbox);
                let outcome = Box::pin(self.pass(*passage)).await;
                self.review_owner();
                self.conclude().await;
                self.protect_slow_readers(&outbox);
                self.close_if_done();
                return drop(done.send(outcome));
            }
            Request::Table(input) => {
                self.feed(input);
                self.note_lapses();
            }
            Request::Renamed(old, new) => self.rename(&old, new),
            Request::Operator(intervention, done) => {
                Box::pin(self.intervene(*intervention)).await;
                self.close_if_done();
                let _ = done.send(());
                return;
            }
            Request::Reopen(state) => Box::pin(self.reopen(*state)).await,
            Request::StopWaiting => self.awaits_its_people = false,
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
        self.redraw = true;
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
                    self.feed(Input::Act(*id, Action::Move(self.house_move(prompt), None)))
                }
                Some(Task::Settle) => self.settle().await,
                Some(Task::Step | Task::Rebuy(_)) | None => break,
            }
        }
        self.odds.take_if(|_| !self.table.has_house_players());
    }

    async fn conclude(&mut self) {
        self.do_tasks().await;
        self.deliver();
    }
}

/// The time by tokio's clock, which tests can pause.
fn now() -> std::time::Instant {
    Instant::now().into_std()
}
