use std::io::{self, Write};
use std::path::PathBuf;

use super::DatabaseArg;

#[derive(clap::Args)]
pub struct Args {
    /// The new file to write
    file: PathBuf,

    #[command(flatten)]
    db: DatabaseArg,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    args.db.open()?.back_up(&args.file)?;
    Ok(writeln!(io::stdout(), "Backed up to {}", args.file.display())?)
}
