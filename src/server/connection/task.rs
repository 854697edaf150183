//! One connection's task: it reads lines, runs them one at a time, and clears any backlog.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep_until, timeout};
use tracing::Instrument;

use crate::engine::page::seconds;
use crate::protocol::{Farewell, Message, NoticeCode, Received};
use crate::server::connection::admission::ConnectionPermit;
use crate::server::connection::transport::Transport;
use crate::server::connection::{CloseReason, Outbox};
use crate::server::limits;
use crate::server::services::Services;
use crate::server::session::Session;

/// A closing connection is drained until it has been quiet for this long.
pub const LINGER: Duration = Duration::from_secs(1);

pub fn spawn(services: &Arc<Services>, transport: Box<dyn Transport>, permit: ConnectionPermit) {
    tracing::debug!(parent: &permit.span(), "connected");
    permit.outbox.attach(transport);
    let shared = Arc::clone(services);
    services.connections.spawn(async move {
        let reason = converse(&mut Session::new(&shared, &permit)).await;
        shared.metrics.dropped(reason.cause());
        // Boxed, so that a task that only waits stays small.
        let span = permit.span();
        Box::pin(part(permit, reason).instrument(span)).await;
    });
}

/// When a client that sends nothing is next dealt with, and whether that is only to warn it.
struct Silence {
    ends_at: Instant,
    is_owed_warning: bool,
}

/// All but the wait for a line is boxed, since this future is most of an idle player's memory.
async fn converse(session: &mut Session<'_>) -> CloseReason {
    session.greet();
    let mut silence = Silence { ends_at: session.permit.deadline, is_owed_warning: false };
    if let Some(login) = &session.permit.login
        && Box::pin(session.receive_login(login)).await
    {
        silence.ends_at = Instant::now() + session.services.config.idle;
    }
    let mut timer = pin!(sleep_until(silence.ends_at));
    let reason = loop {
        let received =
            poll_fn(|cx| poll_receive(cx, &session.permit.outbox, &silence, timer.as_mut())).await;
        let outbox = &session.permit.outbox;
        if let Err(reason) =
            flushing(outbox, Box::pin(handle(received, session, &mut silence))).await
        {
            break reason;
        }
    };
    // The name and seat are free before the client can see the connection end.
    Box::pin(session.let_go()).await;
    reason
}

async fn handle(
    received: Result<Received, CloseReason>,
    session: &mut Session<'_>,
    silence: &mut Silence,
) -> Result<(), CloseReason> {
    let (config, outbox) = (&session.services.config, &session.permit.outbox);
    if let Some(time) = poll_fn(|_| outbox.poll_answered()).await {
        Box::pin(sleep_until(time)).await;
    }
    let line = match outbox.closed().map_or(received, Err) {
        Ok(Received::Line(line)) => line,
        Ok(Received::Quit) => "QUIT".to_owned(),
        Ok(Received::Bad(fault)) => {
            outbox.reply(&Message::Error(fault.into()));
            tokio::task::yield_now().await;
            return Ok(());
        }
        Ok(Received::WebRequest) => return Err(CloseReason::Bye(Farewell::Http)),
        Err(CloseReason::Bye(Farewell::Idle)) if std::mem::take(&mut silence.is_owed_warning) => {
            let left = seconds(config.idle_warning());
            let warning =
                format!("Still there? Type anything, or this connection closes in {left}.");
            outbox.reply(&NoticeCode::Idle.saying(warning));
            silence.ends_at += config.idle_warning();
            return Ok(());
        }
        Err(reason) => return Err(reason),
    };
    let started = Instant::now();
    let ends_at = started + (config.idle - config.idle_warning());
    *silence = Silence { ends_at, is_owed_warning: true };
    session.run(&line, started).await;
    Ok(())
}

/// The next line, unless the client has been silent, or has read nothing, for too long.
fn poll_receive(
    cx: &mut Context<'_>,
    outbox: &Outbox,
    silence: &Silence,
    mut timer: Pin<&mut Sleep>,
) -> Poll<Result<Received, CloseReason>> {
    if let Poll::Ready(received) = outbox.poll_receive(cx) {
        return Poll::Ready(received);
    }
    let (deadline, reason) = match outbox.backlog().stuck_since {
        Some(since) => (since + limits::STALL, CloseReason::SlowReader),
        None => (silence.ends_at, CloseReason::Bye(Farewell::Idle)),
    };
    // A timer that is too early is left to fire, which is cheaper than moving it for each command.
    if deadline < timer.deadline() {
        timer.as_mut().reset(deadline);
    }
    loop {
        ready!(timer.as_mut().poll(cx));
        if deadline <= timer.deadline() {
            return Poll::Ready(Err(reason));
        }
        timer.as_mut().reset(deadline);
    }
}

/// However long `work` takes, the client still hears its room.
fn flushing<F: Future + Unpin>(outbox: &Outbox, mut work: F) -> impl Future<Output = F::Output> {
    poll_fn(move |cx| {
        let progress = Pin::new(&mut work).poll(cx);
        if progress.is_pending() {
            let _ = outbox.poll_flush(cx);
        }
        progress
    })
}

async fn part(permit: ConnectionPermit, reason: CloseReason) {
    let outbox = Arc::clone(&permit.outbox);
    outbox.close(reason);
    match reason {
        CloseReason::SlowReader if permit.may_log() => {
            return tracing::info!("dropped a reader that fell too far behind");
        }
        CloseReason::SlowReader | CloseReason::Broken => {
            return tracing::debug!("connection broken");
        }
        CloseReason::Bye(reason) => outbox.reply(&Message::Bye { reason }),
        CloseReason::EndOfInput => {}
    }
    tracing::debug!(cause = reason.cause(), "disconnected");
    if timeout(limits::STALL, poll_fn(|cx| outbox.poll_flush(cx))).await.is_ok()
        && let Some(transport) = outbox.detach()
    {
        let is_stopping = reason == CloseReason::Bye(Farewell::Shutdown);
        // With one of the spare descriptors, it no longer counts as a connection.
        let spare = permit.admission.closing_slot();
        if spare.is_some() {
            drop(permit);
        }
        transport.close(if is_stopping { LINGER / 20 } else { LINGER }).await;
    }
}
