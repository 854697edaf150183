//! The command line: one file for each subcommand.

mod admin;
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
use std::net::Ipv6Addr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::store::{Database, OpenError};

const DEFAULT_DB: &str = "cardroom.db";

/// A card-table server: play blackjack and War in a browser, or with `nc localhost 7000`.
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

/// The `--db` of a tool that reads the server's database.
#[derive(clap::Args)]
struct DatabaseArg {
    /// The server's database
    #[arg(long = "db", env = "CARDROOM_DB", value_name = "PATH", default_value = DEFAULT_DB)]
    path: PathBuf,
}

impl DatabaseArg {
    fn open(&self) -> Result<Database, OpenError> {
        Database::inspect(&self.path)
    }
}

/// Where a client finds the server.
#[derive(clap::Args)]
struct ServerArg {
    /// The server's address or name
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1")]
    host: String,

    /// The server's port
    #[arg(long, value_name = "N", default_value_t = 7000)]
    port: u16,
}

impl ServerArg {
    fn address(&self) -> String {
        match self.host.parse::<Ipv6Addr>() {
            Ok(v6) => format!("[{v6}]:{}", self.port),
            Err(_) => format!("{}:{}", self.host, self.port),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds <= 1e9);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds above 0, such as 30 or 0.5")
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
