//! The command line: one file for each subcommand.

mod chart;
mod format;
mod shuffle;
mod simulate;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A card-table server: play blackjack and War with `nc localhost 7000`.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    tool: Option<Tool>,
}

#[derive(Subcommand)]
enum Tool {
    /// Show a deck before and after a shuffle
    Shuffle(shuffle::Args),
    /// Print the best move for every starting hand
    Chart(chart::Args),
    /// Play many rounds as the chart says, and print what they return
    Simulate(simulate::Args),
}

/// Runs the `cardroom` program on this process's arguments.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.tool {
        None => Ok(()),
        Some(Tool::Shuffle(args)) => shuffle::run(&args),
        Some(Tool::Chart(args)) => chart::run(&args),
        Some(Tool::Simulate(args)) => simulate::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // As in `cardroom chart | head`: the reader has what it wanted.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
