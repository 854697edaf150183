use std::env;
use std::io::{self, IsTerminal, Write};

use anyhow::bail;
use serde::Serialize;

use super::format::{Format, print_csv, print_json};
use crate::engine::{Advice, MoveName};
use crate::games::Rules;
use crate::games::blackjack::chart::Chart;
use crate::games::blackjack::odds::{Analysis, Counts, Opening};
use crate::games::blackjack::{self, Move};

#[derive(clap::Args)]
pub struct Args {
    /// The game and its options, as in "casino decks=2 soft17=hit" [default: classic]
    #[arg(long)]
    rules: Option<Rules>,
    /// The cards left: how many aces, 2s and so on up to 9s, and ten-values [default: all]
    #[arg(long, value_name = "COUNTS", allow_hyphen_values = true)]
    shoe: Option<Counts>,
    /// A grid of the best moves, or the value of every move with every starting hand
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let decks = args.shoe.map_or(1, |shoe| shoe.decks());
    let classic = Rules::Blackjack(blackjack::Rules { decks, ..blackjack::Rules::CLASSIC });
    let game = args.rules.unwrap_or(classic);
    let Rules::Blackjack(rules) = &game else {
        let game = game.name();
        bail!(
            "{game} has no decisions to chart. The games with a chart are classic, simple and casino"
        );
    };
    let analysis = Analysis::of_shoe(rules, args.shoe.unwrap_or(Counts::shoe(rules.decks)))?;
    let hands = analysis.openings().map(JsonHand::from);
    match args.format {
        Format::Table => {
            let left = args.shoe.map(|shoe| format!(", with {} cards left", shoe.size()));
            let (left, chart) = (left.unwrap_or_default(), Chart::new(&analysis, None));
            let (percent, grid) = (chart.return_percent, chart.draw(wants_colour()));
            let heading = format!("{game}{left}: best play returns {percent:+.3}% of each bet");
            Ok(writeln!(io::stdout(), "{heading}\n{grid}")?)
        }
        Format::Csv => print_csv(hands.map(CsvHand::from)),
        Format::Json => print_json(&JsonChart {
            rules: game.to_string(),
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
        let moves = [Move::Stand, Move::Hit, Move::Double, Move::Split, Move::Surrender];
        let [stand, hit, double, split, surrender] = moves.map(|each| values.get(each));
        Self { card1, card2, up, stand, hit, double, split, surrender, best }
    }
}
