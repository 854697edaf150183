//! The command line: one file for each subcommand.

mod admin;
mod arguments;
mod attempt;
mod backup;
mod bot;
mod chart;
mod format;
mod load;
mod report;
mod results;
mod roster;
mod serve;
mod shuffle;
mod simulate;
mod spreadsheet;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// A card-table server: play hold'em, blackjack and War in a browser, or with `nc localhost 7000`.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    tool: Option<Tool>,

    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Tool {
    /// Show a deck before and after a shuffle
    Shuffle(shuffle::Args),
    /// Check the shuffles in a saved transcript, or recompute a shoe from its seed
    Verify(verify::Args),
    /// Print the best move for every starting hand
    Chart(chart::Args),
    /// Play many rounds as the chart says, and print what they return
    Simulate(simulate::Args),
    /// Connect to a server and play by a strategy
    Bot(bot::Args),
    /// Play many games on a server at once, and measure it
    Load(load::Args),
    /// Print every registered player's results, ranked by skill
    Report(report::Args),
    /// Register a class list for the contest, and print each student's key
    Roster(roster::Args),
    /// Print the contest's results, with a row for every student
    Results(results::Args),
    /// Copy the database to a new file, even while the server runs
    Backup(backup::Args),
    /// Run one command as an operator, on the server that is running
    Admin(admin::Args),
}

/// Runs the `cardroom` program on this process's arguments.
pub fn run() -> ExitCode {
    let matches = without_empty_variables(Cli::command()).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome = match cli.tool {
        None => serve::run(cli.serve),
        Some(Tool::Shuffle(args)) => shuffle::run(&args),
        Some(Tool::Verify(args)) => verify::run(&args),
        Some(Tool::Chart(args)) => chart::run(&args),
        Some(Tool::Simulate(args)) => simulate::run(&args),
        Some(Tool::Bot(args)) => bot::run(&args),
        Some(Tool::Load(args)) => load::run(&args),
        Some(Tool::Report(args)) => report::run(&args),
        Some(Tool::Roster(args)) => roster::run(&args),
        Some(Tool::Results(args)) => results::run(&args),
        Some(Tool::Backup(args)) => backup::run(&args),
        Some(Tool::Admin(args)) => admin::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // As in `cardroom chart | head`: the reader has what it wanted.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<admin::Refused>() => ExitCode::FAILURE,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// An empty variable is as good as unset. Compose files and unit files are full of them.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty = |name| std::env::var_os(name).is_some_and(|value| value.is_empty());
    let forget = |arg: clap::Arg| match arg.get_env() {
        Some(name) if is_empty(name.to_owned()) => arg.env(None),
        _ => arg,
    };
    command.mut_args(forget).mut_subcommands(without_empty_variables)
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
