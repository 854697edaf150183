use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail};
use futures::StreamExt;
use rlimit::{INFINITY, Resource};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::arguments::DatabaseArg;
use super::serve::signals;

/// SQLite forgets an interruption that comes before it has begun, so it is repeated.
const INTERRUPT_EVERY: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
pub struct Args {
    /// The new file to write
    file: PathBuf,

    #[command(flatten)]
    db: DatabaseArg,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(back_up(args))?;
    Ok(writeln!(io::stdout(), "Backed up to {}", args.file.display())?)
}

async fn back_up(args: &Args) -> anyhow::Result<()> {
    signals::survive_file_size_limit()?;
    let mut stop_requests = signals::stop_requests()?;
    let (database, target) = (args.db.open()?, args.file.clone());
    let interrupter = database.interrupter();
    let mut copying = spawn_blocking(move || database.back_up(&target));
    tokio::select! {
        copied = &mut copying => return match Resource::FSIZE.get_soft()? {
            INFINITY => Ok(copied??),
            limit => copied?.with_context(|| format!("under a limit of {limit} bytes a file (ulimit -f)")),
        },
        _ = stop_requests.next() => {}
    }
    loop {
        interrupter.interrupt();
        match timeout(INTERRUPT_EVERY, &mut copying).await {
            Ok(Ok(Ok(()))) => return Ok(()),
            Ok(_) => bail!("stopped by a signal, so there is no backup"),
            Err(_) => {}
        }
    }
}
