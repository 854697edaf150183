//! `cardroom` with no subcommand: the server.

use std::io::{self, IsTerminal, Write};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use anyhow::Context;
use clap::builder::FalseyValueParser;
use futures::future::OptionFuture;
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use tokio::signal::unix::{SignalKind, signal};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use super::DEFAULT_DB;
use crate::cards::{Card, ParseCardError};
use crate::protocol::Settings;
use crate::server::{self, Config, SPARE_DESCRIPTORS, Services};
use crate::store::{IN_MEMORY, Store};

/// Log lines that may wait for a slow stderr. More are dropped, so that logging never stalls play.
const LOG_QUEUE: usize = 4096;
const SOCKET_BATCH: usize = 32;
/// The same on Linux, macOS and the BSDs.
const SIGXFSZ: i32 = 25;

#[derive(clap::Args)]
pub struct Args {
    /// The port to listen on; 0 picks a free one
    #[arg(long, env = "CARDROOM_PORT", value_name = "N", default_value_t = 7000)]
    port: u16,

    /// An address to listen on; may repeat [default: 127.0.0.1 and ::1]
    #[arg(long, env = "CARDROOM_HOST", value_name = "ADDR", value_delimiter = ',')]
    host: Vec<String>,

    /// The game in room main, and in rooms opened without one: classic, simple, casino or war
    #[arg(
        long,
        env = "CARDROOM_RULES",
        value_name = "GAME key=value ...",
        default_value = "classic"
    )]
    // It may hold a password.
    #[arg(hide_env_values = true)]
    rules: String,

    /// The database; :memory: stores nothing
    /// [default: cardroom.db, or :memory: under --seed or --stack]
    #[arg(long, env = "CARDROOM_DB", value_name = "PATH")]
    db: Option<PathBuf>,

    /// Make shuffles repeatable, and so not secret
    #[arg(long, env = "CARDROOM_SEED", value_name = "N")]
    seed: Option<u64>,

    /// Cards for the top of each room's first shoe, in dealing order, such as "3C 3S 7H"
    #[arg(long, env = "CARDROOM_STACK", value_name = "CARDS", value_parser = stack)]
    stack: Option<Stack>,

    /// Refuse HINT and COACH
    #[arg(long, env = "CARDROOM_NO_HINTS", value_parser = FalseyValueParser::new())]
    no_hints: bool,

    /// The most connections at once [default: what descriptors allow]
    #[arg(long, env = "CARDROOM_MAX_CONNECTIONS", value_name = "N")]
    max_connections: Option<NonZeroUsize>,

    /// The most connections from one address; loopback has no such limit
    #[arg(long, env = "CARDROOM_MAX_PER_ADDRESS", value_name = "N", default_value = "256")]
    max_per_address: NonZeroUsize,

    /// How long a new connection may take over its first command
    #[arg(long, env = "CARDROOM_FIRST_WORD", value_name = "SECONDS", default_value = "120")]
    #[arg(value_parser = super::seconds)]
    first_word: Duration,

    /// How long a connection may go without a command after that
    #[arg(long, env = "CARDROOM_IDLE", value_name = "SECONDS", default_value = "7200")]
    #[arg(value_parser = super::seconds)]
    idle: Duration,

    /// Threads for connections and rooms; add more once one core is busy
    #[arg(long, env = "CARDROOM_WORKERS", value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    workers: u8,

    /// Serve /metrics (Prometheus) and /healthz here
    #[arg(long, env = "CARDROOM_METRICS", value_name = "ADDR:PORT")]
    metrics: Option<SocketAddr>,

    /// How the log on stderr is written; RUST_LOG sets how much
    #[arg(long, env = "CARDROOM_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

#[derive(Clone)]
struct Stack(Vec<Card>);

fn stack(text: &str) -> Result<Stack, ParseCardError> {
    text.replace(',', " ").split_whitespace().map(str::parse).collect::<Result<_, _>>().map(Stack)
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let _log = start_log(args.log_format);
    let config = args.config()?;
    let hosts = args.hosts()?;
    let runtime = runtime(args.workers)?;
    let store = runtime.block_on(async {
        let listeners = server::bind(&hosts, args.port)?;
        let metrics = OptionFuture::from(args.metrics.map(bind_metrics)).await.transpose()?;
        // Unhandled, it would kill the server when the database reaches a limit on file size.
        let _ = signal(SignalKind::from_raw(SIGXFSZ))?;
        let usual = if config.is_random() { DEFAULT_DB } else { IN_MEMORY };
        let path = args.db.clone().unwrap_or_else(|| usual.into());
        let (store, loaded) = Store::open(&path)?;
        let shown = path.canonicalize().unwrap_or(path);
        tracing::info!(path = %shown.display(), players = loaded.players.len(), "database");
        let max_connections = config.max_connections;
        tracing::info!(rules = %config.settings.rules, max_connections, "serving");

        let services = Services::new(config, Arc::clone(&store), loaded);
        let signals = stop_signals()?;
        if let Some(listener) = metrics {
            tracing::info!(address = %listener.local_addr()?, "metrics");
            tokio::spawn(server::serve_metrics(listener, Arc::clone(&services)));
        }
        announce(&listeners)?;
        server::run(services, listeners, signals).await;
        anyhow::Ok(store)
    })?;
    runtime.shutdown_background();
    store.close();
    tracing::info!("stopped");
    Ok(())
}

impl Args {
    fn config(&self) -> anyhow::Result<Config> {
        let descriptors = rlimit::increase_nofile_limit(u64::MAX)
            .context("cannot raise the limit on descriptors")?;
        let allowed = usize::try_from(descriptors - SPARE_DESCRIPTORS.min(descriptors / 2))
            .unwrap_or(usize::MAX);
        Ok(Config {
            settings: self.rules.parse::<Settings>().context("in --rules")?,
            seed: self.seed,
            stack: self.stack.clone().map_or_else(Vec::new, |stack| stack.0),
            hints: !self.no_hints,
            max_connections: self.max_connections.map_or(allowed, NonZeroUsize::get),
            max_per_address: self.max_per_address.get(),
            first_word: self.first_word,
            idle: self.idle,
        })
    }

    fn hosts(&self) -> anyhow::Result<Vec<IpAddr>> {
        let mut hosts = Vec::new();
        for host in &self.host {
            let found = (host.trim().trim_matches(['[', ']']), 0).to_socket_addrs();
            hosts.extend(
                found
                    .with_context(|| format!("--host {host:?} is not an address"))?
                    .map(|a| a.ip()),
            );
        }
        Ok(hosts)
    }
}

async fn bind_metrics(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let listener = TcpListener::bind(address).await;
    listener.with_context(|| format!("cannot listen on {address}, so pick another --metrics"))
}

fn runtime(workers: u8) -> io::Result<Runtime> {
    let mut builder =
        if workers == 1 { Builder::new_current_thread() } else { Builder::new_multi_thread() };
    // A command takes two polls, its connection's and its room's. Taking sockets in small batches,
    // and finishing each batch, keeps both in the CPU's cache.
    builder.max_io_events_per_tick(SOCKET_BATCH).event_interval(4 * SOCKET_BATCH as u32);
    builder.worker_threads(workers.into()).enable_all().build()
}

fn start_log(format: LogFormat) -> WorkerGuard {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(LOG_QUEUE).finish(io::stderr());
    let filter =
        EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
    let log =
        tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer).with_target(false);
    match format {
        LogFormat::Text => log
            .with_ansi(io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
            .init(),
        LogFormat::Json => log.json().init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic)));
    guard
}

fn stop_signals() -> io::Result<impl futures::Stream<Item = ()> + Unpin> {
    let mut signals = [signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?];
    Ok(futures::stream::poll_fn(move |cx| {
        if signals.iter_mut().any(|signal| signal.poll_recv(cx).is_ready()) {
            Poll::Ready(Some(()))
        } else {
            Poll::Pending
        }
    }))
}

/// In one write, so that a reader who stops after the first line breaks nothing.
fn announce(listeners: &[TcpListener]) -> io::Result<()> {
    let lines =
        listeners.iter().map(|listener| Ok(format!("listening on {}\n", listener.local_addr()?)));
    let _ = io::stdout().write_all(lines.collect::<io::Result<String>>()?.as_bytes());
    Ok(())
}
