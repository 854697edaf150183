//! The strategy card: a row for each total or pair, and a column for each up card.

use std::collections::BTreeMap;
use std::fmt;

use anstyle::{AnsiColor, Style};
use serde::{Deserialize, Serialize};

use super::odds::{Analysis, Opening};
use super::{Decision, Hand, Move, Moves};
use crate::engine::{Advice, MoveName, keywords};

/// In points, as the columns go.
const UP_CARDS: [u8; 10] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 1];

/// How each move is shown: its letter and its background.
const LOOKS: [(Move, char, AnsiColor); 5] = [
    (Move::Hit, 'H', AnsiColor::BrightRed),
    (Move::Stand, 'S', AnsiColor::BrightYellow),
    (Move::Double, 'D', AnsiColor::BrightCyan),
    (Move::Split, 'P', AnsiColor::BrightGreen),
    (Move::Surrender, 'R', AnsiColor::BrightWhite),
];

keywords! {
    pub enum Section {
        Hard = "hard",
        Soft = "soft",
        Pairs = "pairs",
    }
}

/// A hand's row: by its total, or by the value of each card of a pair, with aces last as 11.
fn place(hand: &Hand, may_split: bool) -> (Section, u8) {
    match (hand.total(), hand.first()) {
        (_, card) if may_split => (Section::Pairs, if card.is_ace() { 11 } else { card.points() }),
        (total, _) if total.soft => (Section::Soft, total.points),
        (total, _) => (Section::Hard, total.points),
    }
}

fn place_of(opening: &Opening) -> (Section, u8) {
    place(&opening.hand, opening.values.get(Move::Split).is_some())
}

fn label((section, points): (Section, u8)) -> String {
    match (section, points) {
        (Section::Pairs, 11) => "A,A".to_owned(),
        (Section::Pairs, 10) => "T,T".to_owned(),
        (Section::Pairs, _) => format!("{points},{points}"),
        _ => points.to_string(),
    }
}

/// Which of `moves` is best for all these hands, each counting as much as it is likely to be dealt.
fn best_for_all(hands: &[Opening], moves: Moves) -> Option<Move> {
    let summed = |action| {
        let values = hands.iter().map(|hand| Some(hand.chance * hand.values.get(action)?));
        Some((action, values.sum::<Option<f64>>().filter(|_| !hands.is_empty())?))
    };
    Move::named(moves.iter().filter_map(summed).collect::<Advice>().best()?.0)
}

/// What the chart says for a hand's total, among the moves on offer.
pub fn chart_move(analysis: &Analysis, decision: &Decision) -> Option<MoveName> {
    let own = place(&decision.hand, decision.moves.contains(Move::Split));
    let alike =
        analysis.openings_against(decision.up.points()).filter(|deal| place_of(deal) == own);
    let is_offer = decision.moves.contains(Move::Decline);
    best_for_all(&alike.collect::<Vec<_>>(), decision.moves).filter(|_| !is_offer).map(Move::name)
}

/// The best move's letter; a small one for when that is a double or a surrender and not allowed;
/// and a star if some two of these cards are better played another way.
fn code(hands: &[Opening]) -> Option<String> {
    let letter = |action| LOOKS.iter().find(|look| look.0 == action).map(|look| look.1);
    let best = best_for_all(hands, Move::ALL.iter().copied().collect())?;
    let otherwise = best_for_all(hands, Moves::from_iter([Move::Hit, Move::Stand, Move::Split]))
        .filter(|&other| other != best);
    let has_exception = hands.iter().any(|hand| hand.values.cost(best) > 0.0);
    let small = otherwise.and_then(letter).map(|letter| letter.to_ascii_lowercase());
    Some([letter(best), small, has_exception.then_some('*')].into_iter().flatten().collect())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    pub return_percent: f64,
    rows: Vec<Row>,
    /// Where the reader's hand is, on their turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Row {
    hands: Section,
    label: String,
    /// `.` where the shoe can deal no such hand.
    cells: [String; 10],
}

impl Chart {
    pub fn new(analysis: &Analysis, own: Option<&Decision>) -> Self {
        let mut rows: BTreeMap<_, [Vec<Opening>; 10]> = BTreeMap::new();
        for (column, up) in UP_CARDS.into_iter().enumerate() {
            for deal in analysis.openings_against(up) {
                if deal.hand.total().points < 21 && deal.values.best().is_some() {
                    rows.entry(place_of(&deal)).or_default()[column].push(deal);
                }
            }
        }
        // A pair that cannot be split goes by its total, if that has a row.
        let row_of = |own: &Decision| {
            let may_split = own.moves.contains(Move::Split) || own.moves.contains(Move::Decline);
            let places =
                [may_split, false, true].map(|split| place(&own.hand, split && own.hand.is_pair()));
            places.iter().find_map(|wanted| rows.keys().position(|place| place == wanted))
        };
        let row = own.and_then(row_of);
        let column = own.and_then(|own| UP_CARDS.iter().position(|&up| up == own.up.points()));
        let rows = rows.into_iter().map(|(place, cells)| Row {
            hands: place.0,
            label: label(place),
            cells: cells.map(|hands| code(&hands).unwrap_or_else(|| ".".to_owned())),
        });
        Self { return_percent: analysis.return_percent(), rows: rows.collect(), row, column }
    }

    /// The grid and its legend.
    pub fn draw(&self, coloured: bool) -> impl fmt::Display {
        let paint = move |text: String, style: Style| match coloured {
            true => format!("{style}{text}{style:#}"),
            false => text,
        };
        let tile = move |text: String, code: &str| {
            let look = LOOKS.iter().find(|look| code.starts_with(look.1));
            paint(text, look.map_or(Style::new(), |look| AnsiColor::Black.on(look.2)))
        };
        fmt::from_fn(move |f| {
            writeln!(f, "Your hand is on the left, and the dealer's up card along the top.")?;
            for (index, row) in self.rows.iter().enumerate() {
                if index == 0 || self.rows[index - 1].hands != row.hands {
                    let title = row.hands.name().title();
                    let heading =
                        format!("{:.4}  2   3   4   5   6   7   8   9   T   A", title.word());
                    writeln!(f, "\n{}", paint(heading, Style::new().bold()))?;
                }
                let own = self.column.filter(|_| self.row == Some(index));
                let tiles = row.cells.iter().enumerate().map(|(column, code)| {
                    tile(format!("{}{code:<3}", if own == Some(column) { '>' } else { ' ' }), code)
                });
                let mark = if own.is_some() { "  <- your hand" } else { "" };
                writeln!(f, "{:>4} {}{mark}", row.label, tiles.collect::<String>().trim_end())?;
            }

            let has = |mark: &dyn Fn(char) -> bool| {
                self.rows.iter().flat_map(|row| &row.cells).any(|code| code.contains(mark))
            };
            let shown = LOOKS.iter().filter(|look| has(&|letter| letter == look.1));
            let keys = shown.map(|&(action, letter, _)| {
                format!("{} {}", tile(format!(" {letter} "), &letter.to_string()), action.name())
            });
            write!(f, "\n{}", keys.collect::<Vec<_>>().join("  "))?;
            if has(&char::is_lowercase) {
                write!(f, "\nA small letter is the move to make when the first is not allowed.")?;
            }
            if has(&|mark| mark == '*') {
                write!(
                    f,
                    "\n* Some two cards with this total play differently: HINT or --format csv tells."
                )?;
            }
            Ok(())
        })
    }
}
