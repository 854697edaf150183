use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use encoding_rs_io::DecodeReaderBytes;

use crate::audit::{self, Verdict};
use crate::cards::{Card, Cut, Seed};
use crate::engine::evidence::{codes, dealing_order};

/// A transcript is checked in memory, so an endless one must be refused.
const MOST_MEBIBYTES: u64 = 128;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").args(["transcript", "seed"]).required(true))]
pub struct Args {
    /// All that the server wrote in MODE JSON, saved to a file; - reads standard input
    transcript: Option<PathBuf>,

    /// Instead, print the commitment and the cards, in dealing order, of this revealed seed
    #[arg(long, value_name = "HEX")]
    seed: Option<Seed>,

    /// A word that the shoe was cut with; may repeat, in the order of its `cuts`
    #[arg(long, value_name = "WORD", allow_hyphen_values = true, conflicts_with = "transcript")]
    cut: Vec<Cut>,

    /// How many decks the shoe has
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "transcript")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=8))]
    decks: u8,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let report = match (args.seed, &args.transcript) {
        (Some(seed), _) => recompute(seed, &args.cut, args.decks),
        (None, Some(path)) => check(path)?,
        (None, None) => unreachable!("clap requires one of the two"),
    };
    Ok(writeln!(io::stdout(), "{report}")?)
}

fn recompute(seed: Seed, cuts: &[Cut], decks: u8) -> String {
    let order = dealing_order(Card::in_order(usize::from(decks) * 52), &mut seed.words(cuts));
    format!("Commitment: {}\nCards: {}", seed.commitment(), codes(&order))
}

fn check(path: &Path) -> anyhow::Result<String> {
    let file = read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (mut shoes, mut cards, mut notes) = (0, 0, String::new());
    for (shoe, verdict) in audit::check(&file)? {
        match verdict {
            Verdict::Matches { cards: more } => (shoes, cards) = (shoes + 1, cards + more),
            Verdict::NeverRevealed => notes += &format!("\nNot counted: {shoe} is never revealed."),
            Verdict::NothingToCompare => {
                notes += &format!("\nNot counted: {shoe} shows no card at a known place.");
            }
        }
    }
    ensure!(
        shoes > 0,
        "no shoe could be checked. Send MODE JSON before JOIN, and keep saving until a shoe is \
         revealed: at a reshuffle, or when you are the last to leave.{notes}"
    );
    let noun = if shoes == 1 { "shoe" } else { "shoes" };
    Ok(format!("Checked {shoes} {noun}: every card matches its seed ({cards} seen).{notes}"))
}

/// UTF-16 is what `>` writes in Windows PowerShell.
fn read(path: &Path) -> anyhow::Result<String> {
    let file: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let (mut bytes, limit) = (Vec::new(), MOST_MEBIBYTES << 20);
    let length = DecodeReaderBytes::new(file).take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(
        length as u64 <= limit,
        "it is over the limit of {MOST_MEBIBYTES} MiB. Check its start, with head -c, or cut it \
         into parts before its `hello` lines"
    );
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
