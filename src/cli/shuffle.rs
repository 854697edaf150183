use std::io::{self, Write};

use crate::cards::Deck;

#[derive(clap::Args)]
pub struct Args {
    /// How many cards the deck has
    #[arg(value_name = "N", default_value_t = 52)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    size: u32,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let listed =
        |deck: &Deck<u32>| deck.cards().iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
    let mut deck: Deck<u32> = (0..args.size).collect();
    writeln!(io::stdout(), "Deck before shuffle: {}", listed(&deck))?;
    deck.shuffle();
    writeln!(io::stdout(), "Deck after shuffle: {}", listed(&deck))?;
    Ok(())
}
