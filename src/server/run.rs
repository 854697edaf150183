//! A server's life: it accepts connections until it is told to stop, and then winds down.

use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;
use futures::{Stream, StreamExt};
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use super::doors::Listener;
use super::limits;
use super::outbox::CloseReason;
use super::room::Request;
use super::services::Services;
use crate::protocol::Farewell;

/// How long stopping waits for a write in progress.
const LAST_WRITE: Duration = Duration::from_secs(3);
/// Goodbyes go on for as long as some connection ends in each such period, up to this many.
const LAST_WORDS: Duration = Duration::from_millis(400);
const MOST_PERIODS: usize = 25;

/// Serves until the first signal. A second one cuts the winding down short.
pub async fn run(
    services: Arc<Services>,
    listeners: Vec<Listener>,
    mut signals: impl Stream<Item = ()> + Unpin,
) {
    tokio::select! {
        _ = join_all(listeners.into_iter().map(|listener| listener.accept(&services))) => {}
        () = services.admission.enforce_budget() => {}
        _ = signals.next() => {}
    }

    tracing::info!("shutting down once shared rounds have finished; a second signal stops now");
    let Services { directory, admission, connections, .. } = &*services;
    directory.close(|| Request::WindDown);
    tokio::select! {
        _ = timeout(limits::SHUTDOWN_GRACE, directory.emptied()) => {}
        () = admission.enforce_budget() => {}
        _ = signals.next() => {}
    }
    directory.close(|| Request::Halt);
    let _ = timeout(LAST_WRITE, directory.emptied()).await;

    admission.close_all(CloseReason::Bye(Farewell::Shutdown));
    connections.close();
    tokio::join!(services.save_for_restart(), last_words(connections));
}

async fn last_words(connections: &TaskTracker) {
    for _ in 0..MOST_PERIODS {
        let open = connections.len();
        if timeout(LAST_WORDS, connections.wait()).await.is_ok() || connections.len() == open {
            break;
        }
    }
}
