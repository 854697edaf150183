//! `cardroom` with no subcommand: the server.

mod log;
mod network;
pub(super) mod signals;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use clap::builder::FalseyValueParser;
use futures::future::OptionFuture;
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

use self::log::LogFormat;
use self::network::NetworkArgs;
use super::arguments::DEFAULT_DB;
use crate::cards::{Card, ParseCardError};
use crate::classroom::Terms;
use crate::games::Preset;
use crate::protocol::{RoomOptions, Settings};
use crate::records::{Password, RoomPassword};
use crate::server::{self, AdminSocket, Config, Endpoints, Listener, SPARE_DESCRIPTORS, Services};
use crate::store::{IN_MEMORY, Store};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    network: NetworkArgs,

    /// The game in room main, and in rooms opened without one: holdem, classic, simple, casino or war
    #[arg(long, env = "CARDROOM_RULES", value_name = "GAME key=value ...")]
    // It may hold a password.
    #[arg(default_value = "classic", hide_env_values = true)]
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

    /// Refuse HINT, COACH and REVIEW
    #[arg(long, env = "CARDROOM_NO_HINTS", value_parser = FalseyValueParser::new())]
    no_hints: bool,

    /// Hold a class contest at the game of --rules, as in "rounds=1000 until=2027-01-15T17:00".
    /// It also takes finals=N, counts=latest and names=yes. Under --rules holdem it is a league,
    /// which takes clock=SECONDS
    #[arg(long, env = "CARDROOM_CONTEST", value_name = "rounds=N key=value ...")]
    contest: Option<Terms>,

    /// The most connections at once [default: what descriptors allow]
    #[arg(long, env = "CARDROOM_MAX_CONNECTIONS", value_name = "N")]
    max_connections: Option<NonZeroUsize>,

    /// The most connections from one address; loopback has no such limit
    #[arg(long, env = "CARDROOM_MAX_PER_ADDRESS", value_name = "N", default_value = "256")]
    max_per_address: NonZeroUsize,

    /// How long a new connection may take over its first command
    #[arg(long, env = "CARDROOM_FIRST_WORD", value_name = "SECONDS", default_value = "120")]
    #[arg(value_parser = super::arguments::seconds)]
    first_word: Duration,

    /// How long a connection may go without a command after that
    #[arg(long, env = "CARDROOM_IDLE", value_name = "SECONDS", default_value = "7200")]
    #[arg(value_parser = super::arguments::seconds)]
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

#[derive(Clone)]
struct Stack(Vec<Card>);

fn stack(text: &str) -> Result<Stack, ParseCardError> {
    text.replace(',', " ").split_whitespace().map(str::parse).collect::<Result<_, _>>().map(Stack)
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let _log = log::start(args.log_format);
    let mut config = args.config()?;
    let runtime = runtime(args.workers)?;
    let (store, stopped) = runtime.block_on(async {
        let sockets = args.network.listen()?;
        config.endpoints = args.network.endpoints(&sockets);
        let metrics = OptionFuture::from(args.metrics.map(bind_metrics)).await.transpose()?;
        signals::survive_file_size_limit()?;
        let usual = if config.is_random() { DEFAULT_DB } else { IN_MEMORY };
        let path = args.db.clone().unwrap_or_else(|| usual.into());
        let (store, loaded) = Store::open(&path)?;
        let console = open_console(&path);
        let shown = path.canonicalize().unwrap_or(path);
        tracing::info!(path = %shown.display(), players = loaded.players.len(), "database");
        let max_connections = config.max_connections;
        tracing::info!(rules = %config.settings.rules, max_connections, "serving");
        if let Some(link) = config.endpoints.outside_page() {
            tracing::info!(%link, "friends can play at");
        }

        let (mut listeners, announcement) = sockets.open(&store, &loaded).await?;
        listeners.extend(console);
        let services = Services::new(config, Arc::clone(&store), loaded);
        if let Some(terms) = args.contest {
            services.open_contest(terms).await?;
        }
        let signals = signals::stop_requests()?;
        if let Some(listener) = metrics {
            tracing::info!(address = %listener.local_addr()?, "metrics");
            tokio::spawn(server::serve_metrics(listener, Arc::clone(&services)));
        }

        // In one write, so that a reader who stops after the first line breaks nothing.
        let _ = io::stdout().write_all(announcement.as_bytes());
        tokio::spawn(return_freed_memory());
        let stopped = server::run(services, listeners, signals).await;
        anyhow::Ok((store, stopped))
    })?;
    runtime.shutdown_background();
    store.close();
    tracing::info!("stopped");
    stopped
}

impl Args {
    fn config(&self) -> anyhow::Result<Config> {
        let descriptors = rlimit::increase_nofile_limit(u64::MAX)
            .context("cannot raise the limit on descriptors")?;
        let allowed = usize::try_from(descriptors - SPARE_DESCRIPTORS.min(descriptors / 2))
            .unwrap_or(usize::MAX);
        let options = RoomOptions::parse(self.rules.split_whitespace()).context("in --rules")?;
        let password =
            options.password.as_deref().and_then(|typed| Password::of_room(typed).hash());
        let settings = Settings::preset(Preset::default()).for_options(&options);
        Ok(Config {
            settings: settings.context("in --rules")?,
            password: password.map(RoomPassword::new),
            seed: self.seed,
            stack: self.stack.clone().map_or_else(Vec::new, |stack| stack.0),
            hints: !self.no_hints,
            max_connections: self.max_connections.map_or(allowed, NonZeroUsize::get),
            max_per_address: self.max_per_address.get(),
            first_word: self.first_word,
            idle: self.idle,
            endpoints: Endpoints::default(),
        })
    }
}

async fn bind_metrics(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let listener = TcpListener::bind(address).await;
    listener.with_context(|| format!("cannot listen on {address}, so pick another --metrics"))
}

/// Left alone, the allocator gives memory back only as it frees more, and a quiet server does not.
async fn return_freed_memory() {
    loop {
        tokio::time::sleep(Duration::from_secs(1)).await;
        mimalloc::collect(false);
    }
}

fn runtime(workers: u8) -> io::Result<Runtime> {
    let mut builder =
        if workers == 1 { Builder::new_current_thread() } else { Builder::new_multi_thread() };
    // A command takes three polls: one to read, one to play and one to write. Taking sockets in
    // small batches, and finishing each batch, keeps their data in the CPU's cache.
    builder.max_io_events_per_tick(32).event_interval(128);
    builder.worker_threads(workers.into()).enable_all().build()
}

/// Play needs no console, so a file system that cannot hold a socket does not stop it.
fn open_console(database: &Path) -> Option<Listener> {
    let socket = (database != Path::new(IN_MEMORY)).then(|| AdminSocket::bind(database))?;
    let warn = |error: &io::Error| {
        tracing::warn!(%error, "cardroom admin will not work: cannot make its socket beside the database");
    };
    socket.inspect_err(warn).ok().map(Listener::Console)
}
