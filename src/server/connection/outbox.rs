//! The lines that wait for one connection. Rooms and its own replies share it, which keeps them in
//! order. Adding to it never blocks, so a slow reader holds up nobody.

use std::sync::Arc;
use std::task::Waker;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::budget::Budget;
use super::reader::Reader;
use super::transport::MOST_BUFFERED;
use crate::protocol::{Farewell, Message, Mode};
use crate::server::limits;
use crate::table::Scene;

/// Holds what most commands cause, so that a buffer seldom has to grow.
const USUAL_DELIVERY: usize = 1024;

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

    /// Whether what waits for the client is thrown away.
    pub fn is_abrupt(self) -> bool {
        matches!(self, Self::SlowReader | Self::Broken)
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

/// What the client has yet to take.
#[derive(Clone, Copy, Default)]
pub struct Backlog {
    pub bytes: usize,
    /// Since when it has taken nothing of it.
    pub stuck_since: Option<Instant>,
}

/// What the transport is to write next.
pub(super) struct Delivery {
    pub lines: Vec<u8>,
    /// A change to the drawn table. It goes with the lines, so that one frame shows both.
    pub scene: Option<Option<Box<Scene>>>,
    pub mode: Mode,
}

#[derive(Default)]
pub struct Outbox {
    /// The connection's number.
    pub id: u64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    reader: Reader,
    lines: Vec<u8>,
    scene: Option<Option<Box<Scene>>>,
    /// What the transport has taken, and not yet written.
    in_transport: Backlog,
    closed: Option<CloseReason>,
    connection: Option<Waker>,
    budget: Option<Arc<Budget>>,
    /// The bytes of memory that the budget knows of.
    charged: usize,
}

impl State {
    fn backlog(&self) -> Backlog {
        Backlog { bytes: self.lines.len() + self.in_transport.bytes, ..self.in_transport }
    }

    fn settle_budget(&mut self) {
        let held = self.lines.capacity() + self.in_transport.bytes;
        if let Some(budget) = self.budget.as_ref().filter(|_| held != self.charged) {
            budget.update(std::mem::replace(&mut self.charged, held), held);
        }
    }

    fn wake(&self) {
        self.connection.iter().for_each(Waker::wake_by_ref);
    }

    fn close(&mut self, reason: CloseReason) {
        if reason.is_abrupt() {
            (self.lines, self.in_transport) = Default::default();
            self.settle_budget();
            self.budget = None;
        }
        self.closed =
            self.closed.filter(|first| first.is_abrupt() || !reason.is_abrupt()).or(Some(reason));
        self.wake();
    }
}

impl Outbox {
    pub fn new(id: u64, budget: Arc<Budget>) -> Self {
        Self { id, state: Mutex::new(State { budget: Some(budget), ..State::default() }) }
    }

    /// Adds whole lines, unless the connection is closing. One that is left too far behind is dropped.
    pub fn queue(&self, write: impl FnOnce(&mut Reader, &mut Vec<u8>)) {
        let state = &mut *self.state.lock();
        if state.closed.is_some() {
            return;
        }
        state.lines.reserve(USUAL_DELIVERY);
        write(&mut state.reader, &mut state.lines);
        match state.backlog() {
            Backlog { stuck_since: None, .. } => state.wake(),
            Backlog { bytes: ..=limits::OUTBOX, .. } => state.settle_budget(),
            _ => state.close(CloseReason::SlowReader),
        }
    }

    /// Adds the answer to a command, for which the connection's task is running or about to.
    /// It needs no bound, because no further command is read while there is a backlog.
    pub fn reply(&self, message: &Message) {
        let state = &mut *self.state.lock();
        state.reader.write(message, None, &mut state.lines);
    }

    /// Changes the table of a reader that draws it.
    pub fn show(&self, scene: Option<Box<Scene>>) {
        let state = &mut *self.state.lock();
        state.scene = Some(scene);
        state.wake();
    }

    pub fn with_reader<T>(&self, change: impl FnOnce(&mut Reader) -> T) -> T {
        change(&mut self.state.lock().reader)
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

    /// Takes as many whole lines as a transport should hold. An idle connection keeps no buffer.
    pub(super) fn take(&self) -> Delivery {
        let state = &mut *self.state.lock();
        let tail = state.lines.get(MOST_BUFFERED..).unwrap_or_default();
        let rest = match tail.iter().position(|&byte| byte == b'\n') {
            Some(end) => state.lines.split_off(MOST_BUFFERED + end + 1),
            None => Vec::new(),
        };
        let mut lines = std::mem::replace(&mut state.lines, rest);
        lines.shrink_to(2 * MOST_BUFFERED);
        Delivery { lines, scene: state.scene.take(), mode: state.reader.mode }
    }

    /// Notes how far the transport has got, and whom to wake when there is more.
    pub(super) fn report(&self, in_transport: Backlog, connection: &Waker) {
        let state = &mut *self.state.lock();
        state.in_transport = in_transport;
        state.settle_budget();
        if state.connection.is_none()
            || in_transport.stuck_since.is_none() && !state.lines.is_empty()
        {
            state.connection.get_or_insert_with(|| connection.clone()).wake_by_ref();
        }
    }
}
