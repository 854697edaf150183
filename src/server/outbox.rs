//! The writing side of one connection. Rooms and the connection's own replies share it, which
//! keeps them in order. It tries the socket first, queues what does not fit, and never blocks.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, Waker, ready};

use tokio::io::AsyncWrite;
use tokio::time::Instant;

use super::{Lock, limits};
use crate::game::Name;
use crate::protocol::{self, Farewell, Message, Mode, Verb};

/// Half of a TCP stream, or of a pipe in tests that pause time.
pub type Writer = Pin<Box<dyn AsyncWrite + Send>>;

/// Why a connection ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closure {
    /// The server ends it, and says so.
    Bye(Farewell),
    /// The client has sent all that it will. It may still be reading.
    EndOfInput,
    SlowReader,
    Broken,
}

impl Closure {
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

/// What a connection's task is waiting for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Awaiting {
    #[default]
    Client,
    /// Its `ok` is about to follow, so the write waits for that and saves a system call.
    Answer,
}

#[derive(Default)]
pub struct Outbox(Lock<State>);

#[derive(Default)]
struct State {
    socket: Option<Writer>,
    bytes: Vec<u8>,
    /// How many of `bytes` the socket has taken.
    written: usize,
    /// Since when the socket has taken nothing, while there is a backlog.
    stuck_since: Option<Instant>,
    reader: Reader,
    closure: Option<Closure>,
    connection: Option<Waker>,
    awaiting: Awaiting,
}

/// How a connection wants to be written to.
#[derive(Default)]
pub struct Reader {
    pub mode: Mode,
    pub ignored: Vec<Name>,
}

impl Reader {
    pub fn ignores(&self, message: &Message) -> bool {
        matches!(message, Message::Chat { player, .. } if self.ignored.contains(player))
    }
}

/// What is left after a flush.
pub struct Backlog {
    pub bytes: usize,
    pub stuck_since: Option<Instant>,
    pub closure: Option<Closure>,
}

impl State {
    fn backlog(&self) -> Backlog {
        Backlog {
            bytes: self.bytes.len() - self.written,
            stuck_since: self.stuck_since,
            closure: self.closure,
        }
    }

    fn wake(&mut self) {
        if let Some(connection) = self.connection.take() {
            connection.wake();
        }
    }

    fn close(&mut self, closure: Closure) {
        if matches!(closure, Closure::SlowReader | Closure::Broken) {
            (self.bytes, self.written, self.closure) = (Vec::new(), 0, Some(closure));
        }
        self.closure.get_or_insert(closure);
        self.wake();
    }

    fn flush(&mut self, cx: &mut Context<'_>) {
        match self.poll_write(cx) {
            // An idle connection holds no buffer at all.
            Poll::Ready(Ok(())) => (self.bytes, self.written) = (Vec::new(), 0),
            Poll::Ready(Err(_)) => self.close(Closure::Broken),
            Poll::Pending => {
                self.stuck_since.get_or_insert_with(Instant::now);
                if self.written > self.bytes.len() / 2 {
                    self.bytes.drain(..std::mem::take(&mut self.written));
                }
            }
        }
    }

    fn poll_write(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        while self.written < self.bytes.len() {
            let socket = self.socket.as_mut().ok_or(io::ErrorKind::NotConnected)?;
            match ready!(socket.as_mut().poll_write(cx, &self.bytes[self.written..]))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                taken => (self.written, self.stuck_since) = (self.written + taken, None),
            }
        }
        Poll::Ready(Ok(()))
    }
}

impl Outbox {
    pub fn attach(&self, socket: Writer) {
        self.0.lock().socket = Some(socket);
    }

    pub fn detach(&self) -> Option<Writer> {
        self.0.lock().socket.take()
    }

    /// Adds bytes, unless the connection is closing. A room must then [`Self::send`] them.
    pub fn queue(&self, write: impl FnOnce(&Reader, &mut Vec<u8>)) {
        let state = &mut *self.0.lock();
        if state.closure.is_none() {
            write(&state.reader, &mut state.bytes);
        }
    }

    /// Writes for a room, and drops the reader if too many bytes are left. Returns how many are.
    pub fn send(&self) -> usize {
        let state = &mut *self.0.lock();
        if state.closure.is_some() {
            return 0;
        }
        if state.stuck_since.is_none() && state.awaiting == Awaiting::Client {
            // The connection's task need not run at all, unless it is left with a backlog.
            state.flush(&mut Context::from_waker(Waker::noop()));
        }
        match state.backlog().bytes {
            0 => {}
            bytes if bytes > limits::OUTBOX => state.close(Closure::SlowReader),
            _ => state.wake(),
        }
        state.backlog().bytes
    }

    /// Adds a message of the connection's own, which it will flush itself. These need no bound
    /// here, because it reads no further command while it has a backlog.
    pub fn reply(&self, message: &Message) {
        let state = &mut *self.0.lock();
        protocol::render(message, state.reader.mode, None, &mut state.bytes);
    }

    /// Ends a command on the connection's behalf, without waiting for its task to run. That task
    /// is about to be woken by the room's answer, and then clears any backlog.
    pub fn acknowledge(&self, verb: Verb) {
        let state = &mut *self.0.lock();
        protocol::render(&Message::Ok(verb), state.reader.mode, None, &mut state.bytes);
        state.flush(&mut Context::from_waker(Waker::noop()));
    }

    pub fn with_reader<T>(&self, change: impl FnOnce(&mut Reader) -> T) -> T {
        change(&mut self.0.lock().reader)
    }

    /// Asks the connection to end. Rooms can add nothing more.
    pub fn close(&self, closure: Closure) {
        self.0.lock().close(closure);
    }

    pub fn backlog(&self) -> Backlog {
        self.0.lock().backlog()
    }

    /// Writes what the socket will take. The task is woken when there is more for it to do.
    pub fn flush(&self, cx: &mut Context<'_>, awaiting: Awaiting) -> Backlog {
        let state = &mut *self.0.lock();
        state.flush(cx);
        state.awaiting = awaiting;
        state.connection.get_or_insert_with(|| cx.waker().clone());
        state.backlog()
    }
}
