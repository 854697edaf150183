//! A server's life: it accepts connections until it is told to stop, and then winds down.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures::future::join_all;
use futures::{Stream, StreamExt};
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use crate::protocol::Farewell;
use crate::server::connection::CloseReason;
use crate::server::net::arrival::Listener;
use crate::server::rooms::Request;
use crate::server::services::Services;
use crate::server::{clock, limits};

/// How long stopping waits for a write in progress.
const LAST_WRITE: Duration = Duration::from_secs(10);
/// Goodbyes go on for as long as some connection ends in each such period, up to this many.
const LAST_WORDS: Duration = Duration::from_millis(400);
const MOST_PERIODS: usize = 25;

/// Serves until the first signal. A second one cuts the winding down short.
pub async fn run(
    services: Arc<Services>,
    listeners: Vec<Listener>,
    mut signals: impl Stream<Item = ()> + Unpin,
) -> anyhow::Result<()> {
    tokio::select! {
        _ = join_all(listeners.into_iter().map(|listener| listener.accept(&services))) => {}
        () = services.admission.enforce_budget() => {}
        () = sweep(&services) => {}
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
    let has_ended = timeout(LAST_WRITE, directory.emptied()).await.is_ok();

    admission.close_all(CloseReason::Bye(Farewell::Shutdown));
    connections.close();
    last_words(connections).await;
    let is_whole = has_ended && !directory.has_lost_changes.load(Relaxed);
    anyhow::ensure!(
        is_whole,
        "the database could not be written, so the latest tallies of some guests are lost"
    );
    Ok(())
}

/// Keeps the stored guests and rooms within their limits.
async fn sweep(services: &Services) {
    loop {
        let _ = timeout(limits::SWEEP_EVERY, services.departed.notified()).await;
        tokio::time::sleep(limits::SWEEP_PAUSE).await;
        let _ = services.store.sweep(clock::moment()).await;
    }
}

/// Waits in a task of its own, which is queued behind the connections that are ready to run. A
/// period in which they only waited for their turn must not pass for one in which they were stuck.
async fn last_words(connections: &TaskTracker) {
    let connections = connections.clone();
    let waiting = tokio::spawn(async move {
        for _ in 0..MOST_PERIODS {
            let open = connections.len();
            if timeout(LAST_WORDS, connections.wait()).await.is_ok() || connections.len() == open {
                break;
            }
        }
    });
    let _ = waiting.await;
}

#[cfg(test)]
mod tests {
    use tokio::time::{Instant, advance};

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn goodbyes_outlast_a_crowd_in_which_none_ends_for_several_periods() {
        let connections = TaskTracker::new();
        for _ in 0..1000 {
            // Takes its time over a write, and ends only at its next turn.
            connections.spawn(advance(LAST_WORDS / 200));
        }
        connections.close();
        last_words(&connections).await;
        assert_eq!(connections.len(), 0);
    }

    #[tokio::test(start_paused = true)]
    async fn a_client_that_never_reads_holds_up_the_stop_for_one_period() {
        let (connections, start) = (TaskTracker::new(), Instant::now());
        connections.spawn(std::future::pending::<()>());
        connections.close();
        last_words(&connections).await;
        assert_eq!(start.elapsed(), LAST_WORDS);
    }
}
