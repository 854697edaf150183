//! Prometheus metrics, and the two web pages that serve them.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, timeout};

use super::Server;
use super::admission::Full;
use super::listener::next_connection;
use super::outbox::Closure;
use crate::games::Preset;

const MOST_REQUESTS: usize = 16;
const LONGEST_REQUEST: u64 = 8192;
const REQUEST_TIME: Duration = Duration::from_secs(2);

type Labelled = Family<[(&'static str, &'static str); 1], Counter>;

pub struct Metrics {
    registry: Registry,
    pub connections: Gauge,
    pub rooms: Gauge,
    pub room_failures: Counter,
    pub commit_failures: Counter,
    rounds: Labelled,
    drops: Labelled,
    commands: Histogram,
    commits: Histogram,
}

impl Metrics {
    pub fn new() -> Self {
        let latency = || Histogram::new(exponential_buckets(25e-6, 4.0, 9));
        let mut new = Self {
            registry: Registry::with_prefix("cardroom"),
            connections: Gauge::default(),
            rooms: Gauge::default(),
            room_failures: Counter::default(),
            commit_failures: Counter::default(),
            rounds: Family::default(),
            drops: Family::default(),
            commands: latency(),
            commits: latency(),
        };
        let registry = &mut new.registry;
        registry.register("connections", "Open connections", new.connections.clone());
        registry.register("rooms", "Open rooms", new.rooms.clone());
        registry.register("rounds", "Rounds that counted", new.rounds.clone());
        registry.register("drops", "Connections ended or refused", new.drops.clone());
        registry.register("room_failures", "Rooms closed by a panic", new.room_failures.clone());
        registry.register("commit_failures", "Writes that failed", new.commit_failures.clone());
        registry.register_with_unit(
            "command",
            "From reading a command to its reply",
            Unit::Seconds,
            new.commands.clone(),
        );
        registry.register_with_unit(
            "commit",
            "From queuing a write to the disk's answer",
            Unit::Seconds,
            new.commits.clone(),
        );

        // A series that starts at zero can be alerted on from its first event.
        for game in Preset::ALL {
            drop(new.rounds.get_or_create(&[("game", game.word())]));
        }
        let refusals = [Full::Server, Full::Address].map(Full::cause);
        for cause in Closure::all().map(Closure::cause).chain(refusals) {
            drop(new.drops.get_or_create(&[("cause", cause)]));
        }
        new
    }

    pub fn round_counted(&self, game: Preset) {
        self.rounds.get_or_create(&[("game", game.word())]).inc();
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

pub async fn serve(listener: TcpListener, server: Arc<Server>) {
    let requests = futures::stream::repeat(()).then(|()| next_connection(&listener));
    let answers = requests.for_each_concurrent(MOST_REQUESTS, async |(socket, _)| {
        let _ = timeout(REQUEST_TIME, answer(socket, &server)).await;
    });
    answers.await;
}

async fn answer(mut socket: TcpStream, server: &Server) -> std::io::Result<()> {
    let mut lines = BufReader::new((&mut socket).take(LONGEST_REQUEST)).lines();
    let request = lines.next_line().await?.unwrap_or_default();
    while lines.next_line().await?.is_some_and(|header| !header.is_empty()) {}

    let mut words = request.split([' ', '?']);
    let (method, path) = (words.next(), words.next());
    let plain = "text/plain; charset=utf-8";
    let (status, kind, body) = match (method, path) {
        (Some("GET" | "HEAD"), Some("/metrics")) => {
            let mut body = String::new();
            encode(&mut body, &server.metrics.registry).map_err(std::io::Error::other)?;
            ("200 OK", "application/openmetrics-text; version=1.0.0; charset=utf-8", body)
        }
        (Some("GET" | "HEAD"), Some("/healthz")) if server.directory.is_closing() => {
            ("503 Service Unavailable", plain, "shutting down\n".to_owned())
        }
        (Some("GET" | "HEAD"), Some("/healthz")) => ("200 OK", plain, "ok\n".to_owned()),
        _ => ("404 Not Found", plain, "Try GET /metrics or GET /healthz\n".to_owned()),
    };
    let (length, body) = (body.len(), if method == Some("HEAD") { "" } else { &body });
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close"
    );
    socket.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).await
}
