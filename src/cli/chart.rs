use std::env;
use std::io::{self, IsTerminal, Write};

use anyhow::bail;
use serde::Serialize;

use super::format::{Format, print_csv, print_json};
use crate::engine::{Advice, MoveName};
use crate::games::Rules;
use crate::games::blackjack::Move;
use crate::games::blackjack::chart::Grid;
use crate::games::blackjack::odds::{Analysis, Opening};

#[derive(clap::Args)]
pub struct Args {
    /// The game and its options, as in "casino decks=2 soft17=hit"
    #[arg(long, default_value = "classic")]
    rules: Rules,
    /// A grid of the best moves, or the value of every move with every starting hand
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let Rules::Blackjack(rules) = &args.rules else {
        let game = args.rules.name();
        bail!(
            "{game} has no decisions to chart. The games with a chart are classic, simple and casino"
        );
    };
    let analysis = Analysis::new(rules);
    let hands = analysis.openings().map(JsonHand::from);
    match args.format {
        Format::Table => {
            let grid = Grid {
                analysis: &analysis,
                rules: args.rules.to_string(),
                coloured: wants_colour(),
            };
            Ok(write!(io::stdout(), "{grid}")?)
        }
        Format::Csv => print_csv(hands.map(CsvHand::from)),
        Format::Json => print_json(&JsonChart {
            rules: args.rules.to_string(),
            return_percent: analysis.return_percent(),
            hands: hands.collect(),
        }),
    }
}

fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

#[derive(Serialize)]
struct JsonChart {
    rules: String,
    return_percent: f64,
    hands: Vec<JsonHand>,
}

#[derive(Serialize)]
struct JsonHand {
    cards: [char; 2],
    up: char,
    values: Advice,
    best: Option<MoveName>,
}

impl From<Opening> for JsonHand {
    fn from(Opening { hand, up, values, .. }: Opening) -> Self {
        let cards = [hand.first(), hand.last()].map(|card| card.rank().letter());
        Self { cards, up: up.letter(), best: values.best().map(|(best, _)| best), values }
    }
}

#[derive(Serialize)]
struct CsvHand {
    card1: char,
    card2: char,
    up: char,
    stand: Option<f64>,
    hit: Option<f64>,
    double: Option<f64>,
    split: Option<f64>,
    surrender: Option<f64>,
    best: Option<MoveName>,
}

impl From<JsonHand> for CsvHand {
    fn from(JsonHand { cards: [card1, card2], up, values, best }: JsonHand) -> Self {
        Self {
            card1,
            card2,
            up,
            stand: values.get(Move::Stand),
            hit: values.get(Move::Hit),
            double: values.get(Move::Double),
            split: values.get(Move::Split),
            surrender: values.get(Move::Surrender),
            best,
        }
    }
}
