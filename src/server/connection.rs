//! One connection's task: it reads commands, runs them one at a time, and clears any backlog.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures::StreamExt;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, Sleep, sleep_until, timeout};
use tokio_util::codec::FramedRead;
use tracing::Instrument;

use super::admission::Pass;
use super::limits;
use super::outbox::{Awaiting, Closure, Writer};
use super::session::Session;
use crate::protocol::{Farewell, Item, LineCodec, Message};

/// A closing socket is drained until it has been quiet for this long.
pub const QUIET: Duration = Duration::from_secs(1);
const LONGEST_DRAIN: Duration = Duration::from_secs(5);

struct Connection<R> {
    items: FramedRead<R, LineCodec>,
    pass: Pass,
    /// When the client will have been silent for too long.
    silent_at: Instant,
}

pub fn spawn(
    reader: impl AsyncRead + Unpin + Send + 'static,
    writer: impl AsyncWrite + Send + 'static,
    pass: Pass,
) {
    tracing::debug!(parent: &pass.span(), "connected");
    pass.outbox.attach(Box::pin(writer));
    pass.outbox.reply(&Message::Greeting);
    let server = Arc::clone(&pass.server);
    let mut connection = Connection {
        items: FramedRead::with_capacity(reader, LineCodec::default(), LineCodec::BUFFER),
        silent_at: Instant::now() + server.config.first_word,
        pass,
    };
    // A command and the parting are boxed, so that a task that only waits stays small.
    server.connections.spawn(async move {
        let closure = connection.converse().await;
        let span = connection.pass.span();
        Box::pin(connection.part(closure).instrument(span)).await;
    });
}

impl<R: AsyncRead + Unpin> Connection<R> {
    async fn converse(&mut self) -> Closure {
        let Self { items, pass, silent_at } = self;
        let mut session = Session::new(pass);
        let mut timer = pin!(sleep_until(*silent_at));
        let closure = loop {
            match poll_fn(|cx| poll_item(cx, items, pass, *silent_at, timer.as_mut())).await {
                Ok(Item::Line(line)) => {
                    *silent_at =
                        Box::pin(run(&mut session, line, pass)).await + pass.server.config.idle
                }
                Ok(Item::Bad(fault)) => pass.outbox.reply(&Message::Error(fault.into())),
                Ok(Item::Answer(bytes)) => pass.outbox.queue(|_, out| out.extend(bytes)),
                Ok(Item::EndOfInput) => {
                    _ = Box::pin(run(&mut session, "QUIT".to_owned(), pass)).await
                }
                Ok(Item::Http) => break Closure::Bye(Farewell::Http),
                Err(closure) => break closure,
            }
            tokio::task::consume_budget().await;
        };
        // The name and seat are free before the client can see the connection end.
        session.end().await;
        closure
    }

    async fn part(self, closure: Closure) {
        let Self { items, pass, .. } = self;
        pass.outbox.close(closure);
        pass.server.metrics.dropped(closure.cause());
        match closure {
            Closure::SlowReader => {
                return tracing::info!("dropped a reader that fell too far behind");
            }
            Closure::Broken => return tracing::debug!("connection broken"),
            Closure::Bye(farewell) => pass.outbox.reply(&Message::Bye(farewell)),
            Closure::EndOfInput => {}
        }
        tracing::debug!(cause = closure.cause(), "disconnected");
        let flushed = poll_fn(|cx| match pass.outbox.flush(cx, Awaiting::Client).bytes {
            0 => Poll::Ready(()),
            _ => Poll::Pending,
        });
        if timeout(limits::STALL, flushed).await.is_ok()
            && closure != Closure::EndOfInput
            && let Some(writer) = pass.outbox.detach()
        {
            let quiet =
                if closure == Closure::Bye(Farewell::Shutdown) { QUIET / 20 } else { QUIET };
            // With one of the spare descriptors, the socket no longer counts as a connection.
            let slot =
                Arc::clone(&pass.server.closing_sockets).try_acquire_owned().map_err(|_| pass);
            close_gently(items.into_inner(), writer, quiet, slot).await;
        }
    }
}

/// Flushes, and reads the next item once the client has taken most of its replies.
fn poll_item(
    cx: &mut Context<'_>,
    items: &mut FramedRead<impl AsyncRead + Unpin, LineCodec>,
    pass: &Pass,
    silent_at: Instant,
    mut timer: Pin<&mut Sleep>,
) -> Poll<Result<Item, Closure>> {
    let backlog = pass.outbox.flush(cx, Awaiting::Client);
    if let Some(closure) = backlog.closure {
        return Poll::Ready(Err(closure));
    }
    if backlog.bytes <= limits::BACKLOG
        && let Poll::Ready(item) = items.poll_next_unpin(cx)
    {
        return Poll::Ready(
            item.ok_or(Closure::EndOfInput).and_then(|item| item.map_err(|_| Closure::Broken)),
        );
    }

    let (deadline, closure) = match backlog.stuck_since {
        Some(since) => (since + limits::STALL, Closure::SlowReader),
        None => (silent_at, Closure::Bye(Farewell::Idle)),
    };
    // A timer that is too early is left to fire, which is cheaper than moving it for each command.
    if deadline < timer.deadline() {
        timer.as_mut().reset(deadline);
    }
    loop {
        ready!(timer.as_mut().poll(cx));
        if deadline <= timer.deadline() {
            return Poll::Ready(Err(closure));
        }
        timer.as_mut().reset(deadline);
    }
}

/// Runs a command, and returns when it began. However long it takes, the room is still heard.
async fn run(session: &mut Session<'_>, line: String, pass: &Pass) -> Instant {
    let started = Instant::now();
    let mut command = pin!(session.run(&line));
    poll_fn(|cx| {
        let progress = command.as_mut().poll(cx);
        if progress.is_pending() {
            pass.outbox.flush(cx, Awaiting::Answer);
        }
        progress
    })
    .await;
    pass.server.metrics.command_took(started);
    started
}

/// Closing a socket that has unread input resets it, and the client may lose our last words.
/// So this ends our side, and discards input until the client ends theirs.
pub async fn close_gently(
    mut reader: impl AsyncRead + Unpin,
    mut writer: Writer,
    quiet: Duration,
    _slot: impl Send,
) {
    let _ = writer.shutdown().await;
    let mut unread = vec![0; 4096];
    let drain = async { while let Ok(Ok(1..)) = timeout(quiet, reader.read(&mut unread)).await {} };
    let _ = timeout(LONGEST_DRAIN, drain).await;
}
