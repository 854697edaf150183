//! The signals that stop the server, or a backup.

use std::io;

use futures::future::OptionFuture;
use futures::{Stream, stream};
use tokio::signal::unix::{Signal, SignalKind, signal};

/// The same on Linux, macOS and the BSDs.
const SIGXFSZ: i32 = 25;

/// Unhandled, it would kill the program when a database reaches a limit on file size.
pub fn survive_file_size_limit() -> io::Result<()> {
    signal(SignalKind::from_raw(SIGXFSZ)).map(drop)
}

/// A hangup counts only as the first request to stop: a closing terminal may send several.
pub fn stop_requests() -> io::Result<impl Stream<Item = ()> + Unpin> {
    let hangup = hangup_is_heeded().then(|| signal(SignalKind::hangup())).transpose()?;
    let signals = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?, hangup);
    Ok(Box::pin(stream::unfold(signals, async |(mut terminate, mut interrupt, mut hangup)| {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
            Some(_) = OptionFuture::from(hangup.as_mut().map(Signal::recv)) => {}
        }
        Some(((), (terminate, interrupt, None)))
    })))
}

/// Under `nohup` it is ignored, and a handler would undo that. Only Linux tells us which it is,
/// so elsewhere the signal is left as it was.
fn hangup_is_heeded() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let hangup = 1 << (SignalKind::hangup().as_raw_value() - 1);
    ignored.is_some_and(|mask| {
        u128::from_str_radix(mask.trim(), 16).is_ok_and(|mask| mask & hangup == 0)
    })
}
