use std::io::{self, Write};
use std::{fmt, panic, thread};

use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use serde::Serialize;

use super::format::{Format, print_csv, print_json};
use crate::engine::simulation::{Batch, Simulation};
use crate::games::Rules;
use crate::games::blackjack::odds::Analysis;

/// Few enough that a tally cannot overflow.
const MOST_ROUNDS: u64 = 1_000_000_000_000_000;
/// Each takes address space of its own, and threads beyond the cores gain nothing.
const MOST_THREADS: i64 = 256;

#[derive(clap::Args)]
pub struct Args {
    /// The game and its options, as in "casino decks=2 reshuffle=always"
    #[arg(long, default_value = "classic")]
    rules: Rules,
    /// How many rounds to play; in War, whole games
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_ROUNDS))]
    rounds: u64,
    /// Repeat the run that had this seed [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads to use, up to 256 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    // A random seed is short, so that it is easy to type again and exact in any JSON reader.
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let rules = args.rules.to_string();
    match &args.rules {
        Rules::Blackjack(blackjack) => {
            let analysis = Analysis::new(blackjack);
            let returns = play(&analysis, seed, args)?;
            let result = BlackjackResult {
                rules,
                seed,
                rounds: returns.count(),
                return_percent: returns.mean(),
                standard_error: returns.standard_error(),
                exact_percent: analysis.return_percent(),
            };
            print(&result, args.format)
        }
        Rules::War(war) => {
            let lengths = play(war, seed, args)?;
            let result = WarResult {
                rules,
                seed,
                games: lengths.battles.count(),
                mean_battles: lengths.battles.mean(),
                battles_error: lengths.battles.standard_error(),
                mean_wars: lengths.wars.mean(),
                wars_error: lengths.wars.standard_error(),
            };
            print(&result, args.format)
        }
        #[allow(unreachable_patterns, reason = "a game need not have a simulation")]
        other => anyhow::bail!("{} cannot be simulated", other.name()),
    }
}

fn play<S: Simulation>(simulation: &S, seed: u64, args: &Args) -> anyhow::Result<S::Tally> {
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let threads = args.threads.map_or_else(cores, usize::from);
    // The bar hides itself unless stderr is a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left")?;
    let progress = ProgressBar::new(args.rounds).with_style(style);

    let batches = Mutex::new(Batch::all(seed, args.rounds, S::BATCH));
    let work = || {
        std::iter::from_fn(|| batches.lock().next()).fold(S::Tally::default(), |sum, batch| {
            let tally = simulation.play(batch);
            progress.inc(batch.rounds);
            sum + tally
        })
    };
    let tally = thread::scope(|scope| {
        // The result is the same with fewer threads, if the system will not start them all.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        helpers.into_iter().fold(work(), |sum, helper| {
            sum + helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })
    });
    progress.finish_and_clear();
    Ok(tally)
}

fn print(result: &(impl Serialize + fmt::Display), format: Format) -> anyhow::Result<()> {
    match format {
        Format::Table => Ok(write!(io::stdout(), "{result}")?),
        Format::Csv => print_csv([result]),
        Format::Json => print_json(result),
    }
}

#[derive(Serialize)]
struct BlackjackResult {
    rules: String,
    seed: u64,
    rounds: u64,
    return_percent: f64,
    standard_error: Option<f64>,
    exact_percent: f64,
}

impl fmt::Display for BlackjackResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Rules    {}", self.rules)?;
        writeln!(f, "Seed     {}", self.seed)?;
        writeln!(f, "Rounds   {}", self.rounds)?;
        writeln!(f, "Return   {:+.3}%{}", self.return_percent, error(self.standard_error))?;
        writeln!(f, "Exact    {:+.3}% with a fresh shoe for every round", self.exact_percent)
    }
}

#[derive(Serialize)]
struct WarResult {
    rules: String,
    seed: u64,
    games: u64,
    mean_battles: f64,
    battles_error: Option<f64>,
    mean_wars: f64,
    wars_error: Option<f64>,
}

impl fmt::Display for WarResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Rules    {}", self.rules)?;
        writeln!(f, "Seed     {}", self.seed)?;
        writeln!(f, "Games    {}", self.games)?;
        writeln!(f, "Battles  {:.2} a game{}", self.mean_battles, error(self.battles_error))?;
        writeln!(f, "Wars     {:.2} a game{}", self.mean_wars, error(self.wars_error))
    }
}

fn error(standard_error: Option<f64>) -> String {
    standard_error.map(|error| format!(" (standard error {error:.3})")).unwrap_or_default()
}
