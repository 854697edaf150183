//! A room's task: from the first knock, through each request, until nobody needs it.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::channel::{mpsc, oneshot};
use futures::{FutureExt, StreamExt};
use tokio::time::{Instant, sleep_until};

use super::directory::Directory;
use super::handle::{Request, Reservation, RoomHandle, Window, room_closed};
use super::knock::{Halt, Knock};
use super::opening::open;
use super::room::{Room, Stage};
use crate::engine::Name;
use crate::protocol::RoomOptions;
use crate::server::limits;
use crate::table::{Input, Task};

/// How long a step of a game that plays by itself waits for a slow reader.
const STEP_DELAY: Duration = Duration::from_millis(100);

type Mailbox = mpsc::UnboundedReceiver<Request>;

impl Directory {
    /// Asks the room called `name` for a place.
    pub async fn knock(self: &Arc<Self>, name: &Name, knock: Knock) -> Result<Reservation, Halt> {
        let start = || {
            let (sender, mailbox) = mpsc::unbounded();
            let usual =
                self.config.public_settings(name).unwrap_or_else(|| self.config.settings.clone());
            let config = self.config.room_with(name.clone(), usual).into();
            let (watchers, is_full, noise) = Default::default();
            let window = Window { config, watchers, is_full, noise };
            let handle = RoomHandle { mailbox: sender, window: Arc::new(window) };
            self.tasks.spawn(live(Arc::clone(self), handle.clone(), mailbox));
            handle
        };
        let (done, answer) = oneshot::channel();
        self.send(name, start, Request::Knock(Box::new(knock), done))?;
        answer.await.unwrap_or_else(|_| Err(room_closed().into()))
    }
}

/// One task at a time has a name, so a record is never read while its last change is being written.
async fn live(directory: Arc<Directory>, handle: RoomHandle, mut mailbox: Mailbox) {
    let name = handle.name();
    while !directory.retire(&name, || handle.mailbox.is_empty()) {
        let Some(Request::Knock(knock, done)) = mailbox.next().await else { continue };
        let Some(mut room) = Box::pin(first_knock(&directory, &handle, *knock, done)).await else {
            continue;
        };
        if directory.logged_openings.take(()) {
            tracing::info!(parent: &room.span(), rules = %room.settings().rules, "opened");
        }
        directory.metrics.rooms.inc();
        let has_failed = AssertUnwindSafe(room.run(&mut mailbox)).catch_unwind().await.is_err();
        directory.metrics.rooms.dec();
        tracing::debug!(parent: &room.span(), "closed");
        if has_failed {
            directory.retire(&name, || true);
            mailbox.close();
            return room.fail();
        }
    }
}

async fn first_knock(
    directory: &Arc<Directory>,
    handle: &RoomHandle,
    knock: Knock,
    done: oneshot::Sender<Result<Reservation, Halt>>,
) -> Option<Box<Room>> {
    let opened = async {
        let opening = open(directory, &handle.config().name, &knock).await?;
        let mut room = Box::new(Room::new(directory, handle, opening));
        // The opening has seen to it that the room is as new as it was meant to be.
        let options = RoomOptions { new: None, ..knock.options };
        Ok((room.reserve(Knock { options, ..knock }).await?, room))
    };
    let (answer, room) = match opened.await {
        Ok((reservation, room)) => (Ok(reservation), Some(room)),
        Err(halt) => (Err(halt), None),
    };
    let _ = done.send(answer);
    room
}

impl Room {
    async fn run(&mut self, mailbox: &mut Mailbox) {
        let mut timer = pin!(sleep_until(Instant::now()));
        let mut armed = false;
        while self.stage != Stage::Closed {
            let wants_step = self.task == Some(Task::Step);
            let paused = (wants_step && self.has_slow_reader(limits::BACKLOG))
                .then(|| Instant::now() + STEP_DELAY);
            // A timer that is too early is left to fire: a tick with nothing due does nothing.
            let due =
                [self.table.deadline(), self.late.due, self.owner_awaited].into_iter().flatten();
            let deadline = due.map(Instant::from_std).chain(paused).min();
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
                Some(request) = mailbox.next() => request,
                () = tokio::task::yield_now(), if wants_step && paused.is_none() => Request::Table(Input::Step),
            };
            // Boxed, so that a room that only waits stays small.
            Box::pin(self.serve(request)).await;
        }
    }

    async fn serve(&mut self, request: Request) {
        let mut done = None;
        match request {
            Request::Command(from, command, reply) => {
                let outcome = self.run_command(from, command).await;
                self.charge_noise(from);
                self.review_charge().await;
                self.conclude().await;
                self.protect_slow_readers(from);
                reply
                    .send(outcome, self.audience.get(from).map(|own| own.pace).unwrap_or_default());
                return self.tidy_up().await;
            }
            Request::Study(id, command, answer) => {
                return drop(answer.send(self.study(id, &command)));
            }
            Request::Knock(knock, answer) => {
                drop(answer.send(Box::pin(self.reserve(*knock)).await))
            }
            Request::Enter(entry, answer) => {
                let id = entry.0.visitor.id;
                let outcome = Box::pin(self.enter(entry.0, entry.1)).await;
                self.review_charge().await;
                self.conclude().await;
                let _ = answer.send(outcome.map(|()| self.audience.welcome_of(id)));
            }
            Request::Cancel => self.reserved -= 1,
            Request::Leave(id, answer) => {
                done = Box::pin(self.show_out(id, false)).map(|()| Some(answer)).await
            }
            Request::Drop(id, answer) => {
                done = Box::pin(self.show_out(id, true)).map(|()| Some(answer)).await
            }
            Request::Operator(intervention, answer) => {
                done = Box::pin(self.intervene(intervention)).map(|()| Some(answer)).await
            }
            Request::ReadChat(answer) => drop(answer.send(self.chronicle.chat().collect())),
            Request::Table(input) => self.feed(input),
            Request::Renamed(id, name) => self.follow_rename(id, name),
            Request::WindDown => self.wind_down(),
            Request::Halt => self.stage = Stage::Halted,
            #[cfg(test)]
            Request::Panic => panic!("a test asked this room to fail"),
        }
        self.review_charge().await;
        self.conclude().await;
        self.tidy_up().await;
        done.map(|done| done.send(()));
    }
}
