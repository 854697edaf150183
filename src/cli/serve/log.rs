//! The server's log, on stderr.

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::time::Duration;

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

/// Lines that may wait for a slow stderr. More are dropped, so that logging never stalls play.
const QUEUE: usize = 4096;
/// How long exiting waits for the last lines to be written.
const LAST_LINES: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Dropping it writes what is left.
pub struct Log(Option<WorkerGuard>);

pub fn start(format: LogFormat) -> Log {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(QUEUE).finish(io::stderr());
    let filter =
        EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
    // Its trace has every message in full, keys and passwords included.
    let filter = filter.add_directive("tungstenite=off".parse().expect("a valid directive"));
    // So does this one's, and any client can make it warn.
    let filter = filter.add_directive("russh=off".parse().expect("a valid directive"));
    let log =
        tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer).with_target(false);
    let wants_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    match format {
        LogFormat::Text => log.with_ansi(io::stderr().is_terminal() && wants_color).init(),
        LogFormat::Json => log.json().init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic)));
    Log(Some(guard))
}

impl Drop for Log {
    /// With a full queue the guard complains on stdout, which may be the same unread pipe as
    /// stderr. So it is dropped on a thread that can be left behind.
    fn drop(&mut self) {
        let (guard, (finished, has_finished)) = (self.0.take(), mpsc::channel::<()>());
        std::thread::spawn(move || drop((guard, finished)));
        let _ = has_finished.recv_timeout(LAST_LINES);
    }
}
