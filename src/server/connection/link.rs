//! Joins a transport to its outbox: whatever the connection waits for, its lines are written.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep_until, timeout};

use super::admission::ConnectionPermit;
use super::outbox::{Backlog, CloseReason, Delivery, Outbox};
use super::transport::Transport;
use crate::protocol::{Farewell, Message, Mode, Received};
use crate::server::limits;

/// A closing connection is drained until it has been quiet for this long.
pub const LINGER: Duration = Duration::from_secs(1);

pub struct Link {
    transport: Box<dyn Transport>,
    outbox: Arc<Outbox>,
    mode: Mode,
    stuck_since: Option<Instant>,
    timer: Pin<Box<Sleep>>,
}

impl Link {
    pub fn new(transport: Box<dyn Transport>, permit: &ConnectionPermit) -> Self {
        let (outbox, timer) = (Arc::clone(&permit.outbox), Box::pin(sleep_until(permit.deadline)));
        Self { transport, outbox, mode: Mode::default(), stuck_since: None, timer }
    }

    /// The next line, unless the client is silent until `idle_at`, or reads nothing for too long.
    pub fn receive(
        &mut self,
        idle_at: Instant,
    ) -> impl Future<Output = Result<Received, CloseReason>> {
        poll_fn(move |cx| {
            if let Poll::Ready(received) = self.poll_receive(cx) {
                return Poll::Ready(received);
            }
            let (deadline, reason) = match self.stuck_since {
                Some(since) => (since + limits::STALL, CloseReason::SlowReader),
                None => (idle_at, CloseReason::Bye(Farewell::Idle)),
            };
            if deadline != self.timer.deadline() {
                self.timer.as_mut().reset(deadline);
            }
            self.timer.as_mut().poll(cx).map(|()| Err(reason))
        })
    }

    /// However long `work` takes, the client still hears its room.
    pub fn during<F: Future + Unpin>(&mut self, mut work: F) -> impl Future<Output = F::Output> {
        poll_fn(move |cx| {
            let progress = Pin::new(&mut work).poll(cx);
            if progress.is_pending() {
                self.transport.keep_up(cx);
                let _ = self.poll_flush(cx);
            }
            progress
        })
    }

    /// Says goodbye, and sees that the client gets the last lines.
    pub async fn close(mut self, reason: CloseReason, permit: ConnectionPermit) {
        self.outbox.close(reason);
        match reason {
            CloseReason::SlowReader if permit.may_log() => {
                return tracing::info!("dropped a reader that fell too far behind");
            }
            CloseReason::SlowReader | CloseReason::Broken => {
                return tracing::debug!("connection broken");
            }
            CloseReason::Bye(reason) => self.outbox.reply(&Message::Bye { reason }),
            CloseReason::EndOfInput => {}
        }
        tracing::debug!(cause = reason.cause(), "disconnected");
        let flushed = timeout(limits::STALL, poll_fn(|cx| self.poll_flush(cx))).await;
        if flushed.is_ok() && !self.is_cut_off() {
            let is_stopping = reason == CloseReason::Bye(Farewell::Shutdown);
            // With one of the spare descriptors, it no longer counts as a connection.
            let spare = permit.admission.closing_slot();
            if spare.is_some() {
                drop(permit);
            }
            self.transport.close(if is_stopping { LINGER / 20 } else { LINGER }).await;
        }
    }

    fn is_cut_off(&self) -> bool {
        self.outbox.closed().is_some_and(CloseReason::is_abrupt)
    }

    /// Reads on only once the client has taken most of its replies.
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Result<Received, CloseReason>> {
        let is_behind =
            self.poll_flush(cx).is_pending() && self.outbox.backlog().bytes > limits::BACKLOG;
        Poll::Ready(match self.outbox.closed() {
            Some(reason) => Err(reason),
            None if is_behind => return Poll::Pending,
            None => match ready!(self.transport.poll_receive(cx)) {
                Some(received) => received.map_err(|_| CloseReason::Broken),
                None => Err(CloseReason::EndOfInput),
            },
        })
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        if self.is_cut_off() {
            return Poll::Ready(());
        }
        let before = self.transport.buffered();
        let written = self.poll_write(cx);
        let bytes = self.transport.buffered();
        self.stuck_since = written
            .is_pending()
            .then(|| self.stuck_since.filter(|_| bytes >= before).unwrap_or_else(Instant::now));
        self.outbox.report(Backlog { bytes, stuck_since: self.stuck_since }, cx.waker());
        written.map(|written| written.unwrap_or_else(|_| self.outbox.close(CloseReason::Broken)))
    }

    fn poll_write(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        loop {
            ready!(self.transport.poll_flush(cx))?;
            self.stuck_since = None;
            let Delivery { lines, scene, mode } = self.outbox.take();
            if std::mem::replace(&mut self.mode, mode) != mode {
                self.transport.set_mode(mode);
            }
            match scene {
                Some(scene) => self.transport.show(scene),
                None if lines.is_empty() => return Poll::Ready(Ok(())),
                None => {}
            }
            self.transport.start_send(lines)?;
        }
    }
}
