//! The server's log, on stderr. A thread of its own writes it, so that play never waits for it.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

/// Lines that may wait for a slow stderr. More are dropped.
const QUEUE: usize = 4096;
/// How long exiting waits for the last lines to be written.
const LAST_LINES: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Dropping it writes what is left.
pub struct Log {
    queue: Arc<Queue>,
    written: Receiver<()>,
}

/// `None` ends the log.
struct Queue(SyncSender<Option<Vec<u8>>>);

impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let _ = self.0.try_send(Some(line.to_vec()));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The records of the `log` crate are left out: in them, the SSH and WebSocket libraries repeat
/// every message in full, keys and passwords included.
pub fn start(format: LogFormat) -> Log {
    let ((sender, lines), (finished, written)) = (mpsc::sync_channel(QUEUE), mpsc::channel());
    let queue = Arc::new(Queue(sender));
    std::thread::spawn(move || {
        while let Ok(Some(line)) = lines.recv() {
            let _ = io::stderr().write_all(&line);
        }
        finished.send(())
    });

    let wish = std::env::var("RUST_LOG").unwrap_or_default();
    let filter = filter(&wish);
    let usual = || Targets::new().with_default(LevelFilter::INFO);
    let log = tracing_subscriber::registry().with(filter.clone().unwrap_or_else(usual));
    let layer = tracing_subscriber::fmt::layer().with_writer(Arc::clone(&queue)).with_target(false);
    let wants_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    match format {
        LogFormat::Text => {
            log.with(layer.with_ansi(io::stderr().is_terminal() && wants_color)).init()
        }
        LogFormat::Json => log.with(layer.json()).init(),
    }
    if filter.is_none() && !wish.trim().is_empty() {
        tracing::warn!("RUST_LOG={wish} is ignored. Use off, error, warn, info, debug or trace");
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic)));
    Log { queue, written }
}

/// A level, or a list such as `warn,cardroom::store=debug`. A misspelt level would be read as the
/// name of a module, and silence the log, so a wish must have a level for something of ours.
fn filter(wish: &str) -> Option<Targets> {
    let parts: Vec<_> = wish.split(',').map(str::trim).filter(|part| !part.is_empty()).collect();
    let targets: Targets = (!parts.is_empty()).then(|| parts.join(",").parse().ok())??;
    let names_us = targets.iter().any(|(module, _)| module.starts_with(env!("CARGO_CRATE_NAME")));
    (names_us || targets.default_level().is_some()).then_some(targets)
}

impl Drop for Log {
    fn drop(&mut self) {
        let _ = self.queue.0.try_send(None);
        let _ = self.written.recv_timeout(LAST_LINES);
    }
}

#[cfg(test)]
mod tests {
    use tracing::Level;

    use super::*;

    #[test]
    fn a_wish_is_a_level_or_a_list_and_a_slip_does_not_silence_the_log() {
        let shows = |wish, level| filter(wish).map(|it| it.would_enable("cardroom::store", &level));
        assert_eq!(shows("warn", Level::WARN), Some(true));
        assert_eq!(shows(" WARN, ", Level::INFO), Some(false));
        assert_eq!(shows("off", Level::ERROR), Some(false));
        assert_eq!(shows("warn, cardroom::store=debug", Level::DEBUG), Some(true));
        for slip in ["", "warning", "cardroom=loud"] {
            assert_eq!(shows(slip, Level::ERROR), None, "{slip}");
        }
    }
}
