//! One connection's transport, and the lines that wait for it. Rooms and the connection's own
//! replies share it, which keeps them in order. It writes what it can at once, and never blocks.

use std::io;
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::budget::Budget;
use super::reader::Reader;
use crate::protocol::{Farewell, Message, Mode, Received};
use crate::server::connection::transport::{MOST_BUFFERED, Transport};
use crate::server::limits;
use crate::table::Scene;

/// Holds what most commands cause, so that a buffer seldom has to grow.
pub const USUAL_DELIVERY: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseReason {
    /// The server ends the connection, and says so.
    Bye(Farewell),
    /// The client has sent all that it will. It may still be reading.
    EndOfInput,
    SlowReader,
    Broken,
}

impl CloseReason {
    pub fn all() -> impl Iterator<Item = Self> {
        let farewells = Farewell::ALL.iter().copied().map(Self::Bye);
        farewells.chain([Self::EndOfInput, Self::SlowReader, Self::Broken])
    }

    pub fn cause(self) -> &'static str {
        match self {
            Self::Bye(farewell) => farewell.word(),
            Self::EndOfInput => "closed",
            Self::SlowReader => "slow_reader",
            Self::Broken => "broken",
        }
    }
}

/// When queued lines are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    Now,
    /// More are about to be queued. If none are, the connection's own task writes these.
    WithTheNext,
}

/// What the client has yet to take.
#[derive(Clone, Copy)]
pub struct Backlog {
    pub bytes: usize,
    /// Since when it has taken nothing of it.
    pub stuck_since: Option<Instant>,
}

/// Where the connection's latest command is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Progress {
    #[default]
    Answered,
    /// A room has it. The connection need not be woken for the answer, which saves a poll.
    InRoom,
    /// A room has it, and the connection waits with the next one.
    Awaited,
}

#[derive(Default)]
pub struct Outbox {
    /// The connection's number.
    pub id: u64,
    pub(super) state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    transport: Option<Box<dyn Transport>>,
    pub(super) lines: Vec<u8>,
    /// How much of `lines` the transport has taken.
    taken: usize,
    stuck_since: Option<Instant>,
    pub(super) reader: Reader,
    closed: Option<CloseReason>,
    /// Its room has put it out, which its session has yet to notice.
    is_put_out: bool,
    connection: Option<Waker>,
    pub(super) progress: Progress,
    heard_at: Option<Instant>,
    extras: Option<Box<Extras>>,
    budget: Option<Arc<Budget>>,
    /// The bytes of memory that the budget knows of.
    charged: u32,
}

/// What few connections have, and so takes no memory until it is set.
#[derive(Default)]
struct Extras {
    /// A change to the drawn table. It goes with the next lines, so that one frame shows both.
    scene: Option<Option<Box<Scene>>>,
    paused_until: Option<Instant>,
    hushed_until: Option<Instant>,
}

impl State {
    fn backlog(&self) -> Backlog {
        let buffered = self.transport.as_ref().map_or(0, |transport| transport.buffered());
        Backlog { bytes: self.lines.len() - self.taken + buffered, stuck_since: self.stuck_since }
    }

    fn settle_budget(&mut self) {
        let buffered = self.transport.as_ref().map_or(0, |transport| transport.buffered());
        let held = u32::try_from(self.lines.capacity() + buffered).unwrap_or(u32::MAX);
        if let Some(budget) = self.budget.as_ref().filter(|_| held != self.charged) {
            budget.update(std::mem::replace(&mut self.charged, held), held);
        }
    }

    pub(super) fn wake(&self) {
        self.connection.iter().for_each(Waker::wake_by_ref);
    }

    fn close(&mut self, reason: CloseReason) {
        if matches!(reason, CloseReason::SlowReader | CloseReason::Broken) {
            (self.transport, self.lines, self.taken, self.stuck_since) = Default::default();
            self.settle_budget();
        }
        if self.closed.is_none() {
            self.closed = Some(reason);
        }
        self.wake();
    }

    fn flush(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        let before = self.stuck_since.map(|_| self.backlog().bytes);
        match self.poll_write(cx) {
            // An idle connection holds no buffer at all.
            Poll::Ready(Ok(())) => (self.lines, self.taken, self.stuck_since) = Default::default(),
            Poll::Ready(Err(_)) => self.close(CloseReason::Broken),
            Poll::Pending => {
                if before.is_none_or(|before| self.backlog().bytes < before) {
                    self.stuck_since = Some(Instant::now());
                }
                if self.taken > self.lines.len() / 2 {
                    self.lines = self.lines.split_off(std::mem::take(&mut self.taken));
                }
            }
        }
        self.settle_budget();
        if self.stuck_since.is_some() { Poll::Pending } else { Poll::Ready(()) }
    }

    fn poll_write(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let Some(transport) = &mut self.transport else { return Poll::Ready(Ok(())) };
        loop {
            ready!(transport.poll_flush(cx))?;
            let rest = &self.lines[self.taken..];
            match self.extras.as_mut().and_then(|extras| extras.scene.take()) {
                Some(scene) => transport.show(scene),
                None if rest.is_empty() => return Poll::Ready(Ok(())),
                None => {}
            }
            if self.taken == 0 && rest.len() <= MOST_BUFFERED {
                transport.start_send(std::mem::take(&mut self.lines))?;
                continue;
            }
            let last_end = rest.get(MOST_BUFFERED..).and_then(|tail| memchr::memchr(b'\n', tail));
            let length = last_end.map_or(rest.len(), |end| MOST_BUFFERED + end + 1);
            transport.start_send(rest[..length].to_vec())?;
            self.taken += length;
        }
    }

    /// Writes from a room's task. The connection's own need run only if something is left over.
    pub(super) fn send(&mut self, timing: Timing) {
        if self.lines.is_empty() && self.extras.is_none() {
            return;
        }
        let can_wait = timing == Timing::WithTheNext && self.lines.len() < MOST_BUFFERED;
        if self.stuck_since.is_none()
            && (can_wait || self.flush(&mut Context::from_waker(Waker::noop())).is_pending())
        {
            self.wake();
        }
        if self.stuck_since.is_some() {
            self.settle_budget();
            if self.backlog().bytes > limits::OUTBOX {
                self.close(CloseReason::SlowReader);
            }
        }
    }
}

/// For the connection's own task.
impl Outbox {
    pub fn new(id: u64, budget: Arc<Budget>) -> Self {
        let state = Mutex::new(State {
            budget: Some(budget),
            heard_at: Some(Instant::now()),
            ..State::default()
        });
        Self { id, state }
    }

    pub fn attach(&self, transport: Box<dyn Transport>) {
        self.state.lock().transport = Some(transport);
    }

    pub fn detach(&self) -> Option<Box<dyn Transport>> {
        self.state.lock().transport.take()
    }

    /// Flushes, and reads on once the client has taken most of its replies.
    pub fn poll_receive(&self, cx: &mut Context<'_>) -> Poll<Result<Received, CloseReason>> {
        let state = &mut *self.state.lock();
        state.connection.get_or_insert_with(|| cx.waker().clone());
        let is_behind = state.flush(cx).is_pending() && state.backlog().bytes > limits::BACKLOG;
        Poll::Ready(match (state.closed, &mut state.transport) {
            (None, Some(_)) if is_behind => return Poll::Pending,
            (None, Some(transport)) => match ready!(transport.poll_receive(cx)) {
                Some(received) => received.map_err(|_| CloseReason::Broken),
                None => Err(CloseReason::EndOfInput),
            },
            (reason, _) => Err(reason.unwrap_or(CloseReason::Broken)),
        })
    }

    pub fn poll_flush(&self, cx: &mut Context<'_>) -> Poll<()> {
        let state = &mut *self.state.lock();
        if let Some(transport) = state.transport.as_mut().filter(|_| state.closed.is_none()) {
            transport.keep_up(cx);
        }
        state.flush(cx)
    }

    /// Ready once the latest command has its answer, with the time that the next must wait for.
    pub fn poll_answered(&self) -> Poll<Option<Instant>> {
        let state = &mut *self.state.lock();
        if state.progress == Progress::Answered {
            return Poll::Ready(
                state.extras.as_mut().and_then(|extras| extras.paused_until.take()),
            );
        }
        state.progress = Progress::Awaited;
        Poll::Pending
    }

    /// Needs no bound, because the connection reads no further command while it has a backlog.
    pub fn reply(&self, message: &Message) {
        let state = &mut *self.state.lock();
        state.reader.write(message, None, &mut state.lines);
    }

    pub fn set_mode(&self, mode: Mode) {
        let state = &mut *self.state.lock();
        state.reader.mode = mode;
        state.transport.iter_mut().for_each(|transport| transport.set_mode(mode));
    }

    pub fn is_put_out(&self) -> bool {
        self.state.lock().is_put_out
    }

    pub fn heard_at(&self, time: Instant) {
        self.state.lock().heard_at = Some(time);
    }

    /// Since its latest command.
    pub fn silent_for(&self) -> Duration {
        self.state.lock().heard_at.map_or(Duration::ZERO, |time| time.elapsed())
    }

    pub fn with_reader<T>(&self, change: impl FnOnce(&mut Reader) -> T) -> T {
        change(&mut self.state.lock().reader)
    }
}

/// For rooms, and anyone else.
impl Outbox {
    /// Adds whole lines, unless the connection is closing. They then need [`Self::send`].
    pub fn queue(&self, write: impl FnOnce(&mut Reader, &mut Vec<u8>)) {
        let state = &mut *self.state.lock();
        if state.closed.is_none() {
            write(&mut state.reader, &mut state.lines);
        }
    }

    /// Changes the table of a reader that draws it. That too needs [`Self::send`].
    pub fn show(&self, scene: Option<Box<Scene>>) {
        self.state.lock().extras.get_or_insert_default().scene = Some(scene);
    }

    /// Writes what the client will take, and drops it if it is left too far behind.
    pub fn send(&self, timing: Timing) {
        self.state.lock().send(timing);
    }

    pub fn set_put_out(&self, is_put_out: bool) {
        self.state.lock().is_put_out = is_put_out;
    }

    /// Holds back the connection's next command.
    pub fn pause_until(&self, time: Instant) {
        let state = &mut *self.state.lock();
        let extras = state.extras.get_or_insert_default();
        extras.paused_until = Some(time).max(extras.paused_until);
    }

    /// Holds back its next command that others have to read, unless that is a move.
    pub fn hush_until(&self, time: Instant) {
        self.state.lock().extras.get_or_insert_default().hushed_until = Some(time);
    }

    pub fn take_hush(&self) -> Option<Instant> {
        self.state.lock().extras.as_mut()?.hushed_until.take()
    }

    /// Asks the connection to end. Rooms can add nothing more.
    pub fn close(&self, reason: CloseReason) {
        self.state.lock().close(reason);
    }

    pub fn closed(&self) -> Option<CloseReason> {
        self.state.lock().closed
    }

    pub fn backlog(&self) -> Backlog {
        self.state.lock().backlog()
    }
}
