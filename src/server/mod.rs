//! The network side: a task for each connection, an actor for each room, and what they share.
//!
//! A connection finds a room in the `directory` and sends it mail. A room answers into each
//! occupant's `outbox`, and never waits for one. docs/architecture.md has the picture.

mod admission;
mod analyst;
mod config;
mod connection;
mod directory;
mod limits;
mod listener;
mod metrics;
mod outbox;
mod players;
mod room;
mod session;
mod throttle;

#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use config::Config;
use futures::{Stream, StreamExt};
pub use limits::SPARE_DESCRIPTORS;
pub use listener::bind;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use self::admission::Admission;
use self::analyst::Analyst;
use self::directory::Directory;
use self::metrics::Metrics;
use self::outbox::Closure;
use self::players::Players;
use self::room::Mail;
use crate::game::Name;
use crate::protocol::Farewell;
use crate::store::Store;

/// How long stopping waits for a write in progress, and then for the goodbyes to be read.
const LAST_WRITE: Duration = Duration::from_secs(3);
const LAST_WORDS: Duration = Duration::from_millis(500);

pub struct Server {
    config: Config,
    store: Arc<Store>,
    admission: Admission,
    players: Players,
    directory: Directory,
    analyst: Analyst,
    metrics: Metrics,
    closing_sockets: Arc<Semaphore>,
    connections: TaskTracker,
    rooms: TaskTracker,
}

impl Server {
    /// `registered` are the names in `store`.
    pub fn new(config: Config, store: Arc<Store>, registered: Vec<Name>) -> Arc<Self> {
        Arc::new(Self {
            analyst: Analyst::new(
                config.rated_rules().filter_map(|rules| rules.blackjack().copied()),
            ),
            config,
            store,
            admission: Admission::default(),
            players: Players::new(registered),
            directory: Directory::default(),
            metrics: Metrics::new(),
            closing_sockets: Arc::new(Semaphore::new(limits::CLOSING_SOCKETS)),
            connections: TaskTracker::new(),
            rooms: TaskTracker::new(),
        })
    }

    pub fn serve_metrics(self: &Arc<Self>, listener: TcpListener) {
        tokio::spawn(metrics::serve(listener, Arc::clone(self)));
    }

    /// Serves until the first signal, and then winds down. A second signal cuts that short.
    pub async fn run(
        self: Arc<Self>,
        listeners: Vec<TcpListener>,
        mut signals: impl Stream<Item = ()> + Unpin,
    ) {
        let accepting =
            futures::future::join_all(listeners.into_iter().map(|l| listener::accept(l, &self)));
        tokio::select! {
            _ = accepting => {}
            _ = signals.next() => {}
        }

        tracing::info!("shutting down once shared rounds have finished; a second signal stops now");
        self.directory.close(|| Mail::WindDown);
        self.rooms.close();
        tokio::select! {
            _ = timeout(limits::SHUTDOWN_GRACE, self.rooms.wait()) => {}
            _ = signals.next() => {}
        }
        self.directory.close(|| Mail::Halt);
        let _ = timeout(LAST_WRITE, self.rooms.wait()).await;

        self.admission.close_all(Closure::Bye(Farewell::Shutdown));
        self.connections.close();
        let _ = timeout(LAST_WORDS, self.connections.wait()).await;
    }
}

/// A mutex that a panic does not poison, so that one room's failure cannot spread through it.
#[derive(Default)]
struct Lock<T>(Mutex<T>);

impl<T> Lock<T> {
    fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
