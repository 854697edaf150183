//! One connection's task: it reads commands, runs them one at a time, and writes its outbox.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures::StreamExt;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, Sleep, sleep_until, timeout};
use tokio_util::codec::FramedRead;

use super::admission::Pass;
use super::limits;
use super::outbox::{Closure, Outbox};
use super::session::Session;
use crate::protocol::{Farewell, Item, LineCodec, Message};

/// A closing socket is drained until it has been quiet for this long.
pub const QUIET: Duration = Duration::from_secs(1);
const LONGEST_DRAIN: Duration = Duration::from_secs(5);

/// A TCP stream, or a pipe in tests that pause time.
pub trait Socket: AsyncRead + AsyncWrite + Unpin {}

impl<S: AsyncRead + AsyncWrite + Unpin> Socket for S {}

struct Wire<S> {
    items: FramedRead<S, LineCodec>,
    outbox: Arc<Outbox>,
    /// When the client will have been silent for too long.
    silent_at: Instant,
}

pub async fn serve(socket: impl Socket, pass: Pass) {
    tracing::debug!("connected");
    let mut wire = Wire {
        items: FramedRead::with_capacity(socket, LineCodec::default(), LineCodec::BUFFER),
        outbox: Arc::clone(&pass.outbox),
        silent_at: Instant::now() + pass.server.config.first_word,
    };
    let closure = converse(&mut wire, &pass).await;
    // Boxed, like every step that is rare, so that a connection's task stays small.
    Box::pin(part(wire, pass, closure)).await;
}

async fn converse(wire: &mut Wire<impl Socket>, pass: &Pass) -> Closure {
    let (mut session, server) = (Session::new(pass), &pass.server);
    let mut timer = pin!(sleep_until(wire.silent_at));
    wire.outbox.reply(&Message::Greeting);
    let closure = loop {
        match poll_fn(|cx| wire.poll_item(cx, timer.as_mut())).await {
            Ok(Item::Line(line)) => {
                let started = Instant::now();
                wire.silent_at = started + server.config.idle;
                // What the room says meanwhile is still written, however long the command takes.
                let mut command = pin!(session.run(line));
                poll_fn(|cx| wire.poll_beside(cx, command.as_mut())).await;
                server.metrics.command_took(started);
            }
            Ok(Item::Bad(fault)) => wire.outbox.reply(&Message::Error(fault.into())),
            Ok(Item::Answer(bytes)) => _ = wire.outbox.deliver(|_, out| out.extend(bytes)),
            Ok(Item::EndOfInput) => Box::pin(session.run("QUIT".to_owned())).await,
            Ok(Item::Http) => break Closure::Bye(Farewell::Http),
            Err(closure) => break closure,
        }
        tokio::task::consume_budget().await;
    };
    // The name and seat are free before the client can see the connection end.
    Box::pin(session.end()).await;
    closure
}

impl<S: Socket> Wire<S> {
    /// Flushes, and reads the next item once the client has taken most of its replies.
    fn poll_item(
        &mut self,
        cx: &mut Context<'_>,
        mut timer: Pin<&mut Sleep>,
    ) -> Poll<Result<Item, Closure>> {
        loop {
            let backlog = self.outbox.flush(cx, self.items.get_mut());
            if let Some(closure) = backlog.closure {
                return Poll::Ready(Err(closure));
            }
            if backlog.bytes <= limits::BACKLOG
                && let Poll::Ready(item) = self.items.poll_next_unpin(cx)
            {
                return Poll::Ready(
                    item.ok_or(Closure::EndOfInput)
                        .and_then(|item| item.map_err(|_| Closure::Broken)),
                );
            }

            let (deadline, closure) = match backlog.stuck_since {
                Some(since) => (since + limits::STALL, Closure::SlowReader),
                None => (self.silent_at, Closure::Bye(Farewell::Idle)),
            };
            // A timer that is too early is left to fire, which is cheaper than moving it often.
            if deadline < timer.deadline() {
                timer.as_mut().reset(deadline);
            }
            ready!(timer.as_mut().poll(cx));
            if deadline <= timer.deadline() {
                return Poll::Ready(Err(closure));
            }
            timer.as_mut().reset(deadline);
        }
    }

    fn poll_beside(
        &mut self,
        cx: &mut Context<'_>,
        work: Pin<&mut impl Future<Output = ()>>,
    ) -> Poll<()> {
        let progress = work.poll(cx);
        if progress.is_pending() {
            self.outbox.flush(cx, self.items.get_mut());
        }
        progress
    }

    /// Writes all that is left, unless the client takes too long over it.
    async fn flush_all(&mut self) -> bool {
        let flushed = poll_fn(|cx| match self.outbox.flush(cx, self.items.get_mut()).bytes {
            0 => Poll::Ready(()),
            _ => Poll::Pending,
        });
        timeout(limits::STALL, flushed).await.is_ok()
    }
}

async fn part(mut wire: Wire<impl Socket>, pass: Pass, closure: Closure) {
    wire.outbox.close(closure);
    pass.server.metrics.dropped(closure.cause());
    match closure {
        Closure::SlowReader => return tracing::info!("dropped a reader that fell too far behind"),
        Closure::Broken => return tracing::debug!("connection broken"),
        Closure::Bye(farewell) => wire.outbox.reply(&Message::Bye(farewell)),
        Closure::EndOfInput => {}
    }
    tracing::debug!(cause = closure.cause(), "disconnected");
    if wire.flush_all().await && closure != Closure::EndOfInput {
        let quiet = if closure == Closure::Bye(Farewell::Shutdown) { QUIET / 20 } else { QUIET };
        // With one of the spare descriptors, the socket no longer counts as a connection.
        let slot = Arc::clone(&pass.server.closing_sockets).try_acquire_owned().map_err(|_| pass);
        close_gently(wire.items.into_inner(), quiet, slot).await;
    }
}

/// Closing a socket that has unread input resets it, and the client may lose our last words.
/// So this ends our side, and discards input until the client ends theirs.
pub async fn close_gently(mut socket: impl Socket, quiet: Duration, _slot: impl Send) {
    let _ = socket.shutdown().await;
    let mut unread = vec![0; 4096];
    let drain = async { while let Ok(Ok(1..)) = timeout(quiet, socket.read(&mut unread)).await {} };
    let _ = timeout(LONGEST_DRAIN, drain).await;
}
