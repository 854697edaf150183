//! SSH with a terminal: connects a [`Terminal`] to the channel and to the time.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures::future::BoxFuture;
use tokio::time::{Sleep, sleep, sleep_until};

use super::wire::Wire;
use crate::protocol::{Mode, Received};
use crate::server::clock::now;
use crate::server::connection::transport::{MOST_BUFFERED, Transport};
use crate::server::net::tcp::give_way;
use crate::table::Scene;
use crate::terminal::Terminal;

/// Keys and resizing make work but no command, so the limits on commands do not pace them. This
/// pause after each handful does, and is too short for a typist to notice.
const REST: Duration = Duration::from_millis(5);

pub struct Pty {
    wire: Wire,
    terminal: Terminal,
    /// Runs until the clock on show next changes.
    tick: Option<Pin<Box<Sleep>>>,
    rest: Option<Pin<Box<Sleep>>>,
    /// A line that was finished while the one before it was still being run.
    typed_ahead: Poll<Option<io::Result<Received>>>,
}

impl Pty {
    pub fn new(wire: Wire, terminal: Terminal) -> Self {
        Self { wire, terminal, tick: None, rest: None, typed_ahead: Poll::Pending }
    }

    fn run_clock(&mut self, cx: &mut Context<'_>) {
        while self.tick.as_mut().is_none_or(|tick| tick.as_mut().poll(cx).is_ready()) {
            if self.tick.take().is_some() {
                self.terminal.tick();
            }
            let Some(next) = self.terminal.next_tick(now()) else { return };
            self.tick = Some(Box::pin(sleep_until(next.into())));
        }
    }

    fn poll_line(&mut self, cx: &mut Context<'_>) -> Poll<Option<io::Result<Received>>> {
        // Typing adds to the story too, so a client that reads nothing may not type on.
        if self.terminal.untold() > MOST_BUFFERED {
            ready!(self.poll_flush(cx))?;
        }
        if let Some(rest) = &mut self.rest {
            ready!(rest.as_mut().poll(cx));
            self.rest = None;
        }
        let filled = self.wire.poll_fill(cx);
        let has_work = self.wire.has_input() || self.wire.resized.is_some();
        if let Some(size) = self.wire.resized.take() {
            self.terminal.resize(size);
        }
        let received = self.wire.read(|keys| self.terminal.read(keys));
        let _ = self.poll_flush(cx)?;
        if received.is_some() || self.wire.has_ended() {
            return Poll::Ready(received.map(Ok));
        }
        if has_work {
            self.rest = Some(Box::pin(sleep(REST)));
        } else {
            ready!(filled);
        }
        give_way(cx)
    }
}

impl Transport for Pty {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Option<io::Result<Received>>> {
        if self.typed_ahead.is_pending() {
            return self.poll_line(cx);
        }
        std::mem::replace(&mut self.typed_ahead, Poll::Pending)
    }

    fn keep_up(&mut self, cx: &mut Context<'_>) {
        if self.typed_ahead.is_pending() {
            self.typed_ahead = self.poll_line(cx);
        }
    }

    fn start_send(&mut self, lines: Vec<u8>) -> io::Result<()> {
        self.terminal.tell(&String::from_utf8_lossy(&lines).replace("\r\n", "\n"));
        Ok(())
    }

    /// A frame is made only when the last has gone, so a slow link gets fewer of them.
    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.run_clock(cx);
        ready!(self.wire.poll_flush(cx))?;
        self.wire.send(self.terminal.frame(now()));
        self.wire.poll_flush(cx)
    }

    fn buffered(&self) -> usize {
        self.wire.buffered() + self.terminal.untold()
    }

    fn show(&mut self, scene: Option<Box<Scene>>) {
        self.terminal.show(scene);
        self.tick = None;
    }

    fn set_mode(&mut self, mode: Mode) {
        self.terminal.set_mode(mode);
        self.tick = None;
    }

    fn close(mut self: Box<Self>, linger: Duration) -> BoxFuture<'static, ()> {
        Box::pin(self.wire.finish(self.terminal.last_frame(), linger))
    }
}
