//! What the server counts, for Prometheus.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};
use tokio::time::Instant;

use crate::games::Preset;
use crate::server::connection::CloseReason;
use crate::server::connection::admission::Full;
use crate::server::monitoring::refusals::{FOREIGN_SITE, NO_PROXY_HEADER};

type Labelled = Family<[(&'static str, &'static str); 1], Counter>;

pub struct Metrics {
    pub registry: Registry,
    pub connections: Gauge,
    pub rooms: Gauge,
    pub unread_output: Gauge,
    pub room_failures: Counter,
    pub commit_failures: Counter,
    /// Looked up once, since hashing a label would slow every round.
    rounds: Vec<(Preset, Counter)>,
    drops: Labelled,
    commands: Histogram,
    commits: Histogram,
}

impl Metrics {
    pub fn new() -> Self {
        let latency = || Histogram::new(exponential_buckets(25e-6, 4.0, 9));
        // A series that starts at zero can be alerted on from its first event.
        let rounds = Labelled::default();
        let counter = |game: Preset| rounds.get_or_create(&[("game", game.word())]).clone();
        let mut new = Self {
            registry: Registry::with_prefix("cardroom"),
            connections: Gauge::default(),
            rooms: Gauge::default(),
            unread_output: Gauge::default(),
            room_failures: Counter::default(),
            commit_failures: Counter::default(),
            rounds: Preset::all().map(|game| (game, counter(game))).collect(),
            drops: Family::default(),
            commands: latency(),
            commits: latency(),
        };
        let registry = &mut new.registry;
        registry.register("connections", "Open connections", new.connections.clone());
        registry.register("rooms", "Open rooms", new.rooms.clone());
        registry.register("rounds", "Rounds that counted", rounds.clone());
        registry.register("drops", "Connections ended or refused", new.drops.clone());
        registry.register("room_failures", "Rooms closed by a panic", new.room_failures.clone());
        registry.register("commit_failures", "Writes that failed", new.commit_failures.clone());
        let unread = new.unread_output.clone();
        registry.register_with_unit("unread_output", "Held for slow readers", Unit::Bytes, unread);
        for (name, help, times) in [
            ("command", "From reading a command to its reply", &new.commands),
            ("commit", "From queuing a write to the disk's answer", &new.commits),
        ] {
            registry.register_with_unit(name, help, Unit::Seconds, times.clone());
        }

        let refusals = [Full::Server.cause(), Full::Address.cause(), NO_PROXY_HEADER, FOREIGN_SITE];
        for cause in CloseReason::all().map(CloseReason::cause).chain(refusals) {
            drop(new.drops.get_or_create(&[("cause", cause)]));
        }
        new
    }

    pub fn round_counted(&self, game: Preset) {
        if let Some((_, rounds)) = self.rounds.iter().find(|(own, _)| *own == game) {
            rounds.inc();
        }
    }

    pub fn dropped(&self, cause: &'static str) {
        self.drops.get_or_create(&[("cause", cause)]).inc();
    }

    pub fn command_took(&self, started: Instant) {
        self.commands.observe(started.elapsed().as_secs_f64());
    }

    /// Times a write, and counts it if it fails.
    pub async fn commit<T, E>(&self, write: impl Future<Output = Result<T, E>>) -> Result<T, E> {
        let started = Instant::now();
        let outcome = write.await;
        self.commits.observe(started.elapsed().as_secs_f64());
        self.commit_failures.inc_by(outcome.is_err().into());
        outcome
    }
}
