//! The strategy card: a row for each total or pair, and a column for each up card.

use std::collections::BTreeMap;
use std::fmt;

use anstyle::{AnsiColor, Style};

use super::Move;
use super::odds::{Analysis, Opening};
use crate::cards::Rank;
use crate::engine::Advice;

const UP_CARDS: [Rank; 10] = {
    use Rank::*;
    [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Ace]
};

/// How each move is shown: its letter and its background.
const LOOKS: [(Move, char, AnsiColor); 5] = [
    (Move::Hit, 'H', AnsiColor::BrightRed),
    (Move::Stand, 'S', AnsiColor::BrightYellow),
    (Move::Double, 'D', AnsiColor::BrightCyan),
    (Move::Split, 'P', AnsiColor::BrightGreen),
    (Move::Surrender, 'R', AnsiColor::BrightWhite),
];

/// The starting hands that share a line, in the order in which lines are printed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Row {
    Hard(u8),
    Soft(u8),
    /// By the value of each card, with aces as 11 so that they come last.
    Pair(u8),
}

impl Row {
    fn of(opening: &Opening) -> Self {
        let total = opening.hand.total();
        match (opening.values.get(Move::Split), opening.hand.first().rank()) {
            (Some(_), Rank::Ace) => Self::Pair(11),
            (Some(_), rank) => Self::Pair(rank.points()),
            (None, _) if total.soft => Self::Soft(total.points),
            (None, _) => Self::Hard(total.points),
        }
    }

    fn section(self) -> &'static str {
        match self {
            Self::Hard(_) => "Hard",
            Self::Soft(_) => "Soft",
            Self::Pair(_) => "Pair",
        }
    }

    fn label(self) -> String {
        match self {
            Self::Hard(total) | Self::Soft(total) => total.to_string(),
            Self::Pair(11) => "A,A".to_owned(),
            Self::Pair(10) => "T,T".to_owned(),
            Self::Pair(points) => format!("{points},{points}"),
        }
    }
}

/// The advice for all the hands of one row against one up card.
struct Cell {
    best: Move,
    /// What to do where doubling or surrendering is best but not allowed.
    otherwise: Option<Move>,
    /// Whether some two cards with this total are better played another way.
    has_exception: bool,
}

impl Cell {
    /// Each hand counts as much as it is likely to be dealt. `None` if the shoe can deal none.
    fn of(hands: &[&Opening]) -> Option<Self> {
        hands.first()?;
        let summed = |action| {
            let values = hands.iter().map(|hand| Some(hand.chance * hand.values.get(action)?));
            Some((action, values.sum::<Option<f64>>()?))
        };
        let values: Advice = LOOKS.iter().filter_map(|&(action, ..)| summed(action)).collect();
        let best_of = |values: &Advice| values.best().and_then(|(name, _)| Move::named(name));
        let best = best_of(&values)?;
        let first_move_only =
            |name| matches!(Move::named(name), Some(Move::Double | Move::Surrender));
        let others: Advice = values.iter().filter(|&(other, _)| !first_move_only(other)).collect();
        Some(Self {
            best,
            otherwise: best_of(&others).filter(|_| first_move_only(best.name())),
            has_exception: hands.iter().any(|hand| hand.values.cost(best) > 0.0),
        })
    }

    fn code(&self) -> String {
        let otherwise = self.otherwise.map(|action| look(action).0.to_ascii_lowercase());
        let marks = [Some(look(self.best).0), otherwise, self.has_exception.then_some('*')];
        marks.into_iter().flatten().collect()
    }
}

fn look(action: Move) -> (char, AnsiColor) {
    let found = LOOKS.into_iter().find(|&(shown, ..)| shown == action);
    found
        .map(|(_, letter, colour)| (letter, colour))
        .expect("a chart has only moves that play a hand")
}

pub struct Grid<'a> {
    pub analysis: &'a Analysis,
    /// The rules, as they would be typed.
    pub rules: String,
    pub coloured: bool,
}

impl Grid<'_> {
    fn rows(&self) -> Vec<(Row, [Option<Cell>; 10])> {
        let mut rows: BTreeMap<Row, Vec<Opening>> = BTreeMap::new();
        let has_choice =
            |deal: &Opening| deal.hand.total().points < 21 && deal.values.best().is_some();
        for opening in self.analysis.openings().filter(has_choice) {
            rows.entry(Row::of(&opening)).or_default().push(opening);
        }
        let cells = |hands: Vec<Opening>| {
            UP_CARDS
                .map(|up| Cell::of(&hands.iter().filter(|hand| hand.up == up).collect::<Vec<_>>()))
        };
        rows.into_iter().map(|(row, hands)| (row, cells(hands))).collect()
    }

    fn paint(&self, text: impl fmt::Display, style: Style) -> String {
        if self.coloured { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    fn tile(&self, cell: Option<&Cell>) -> String {
        let Some(cell) = cell else { return " .  ".to_owned() };
        self.paint(format_args!(" {:<3}", cell.code()), AnsiColor::Black.on(look(cell.best).1))
    }

    fn write_legend(&self, cells: &[&Cell], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = LOOKS.iter().filter(|(action, ..)| cells.iter().any(|c| c.best == *action));
        let keys = shown.map(|&(action, letter, colour)| {
            let tile = self.paint(format_args!(" {letter} "), AnsiColor::Black.on(colour));
            format!("{tile} {}", action.name())
        });
        writeln!(f, "\n{}", keys.collect::<Vec<_>>().join("  "))?;
        if cells.iter().any(|cell| cell.otherwise.is_some()) {
            writeln!(f, "A small letter is the move to make when the first is not allowed.")?;
        }
        if cells.iter().any(|cell| cell.has_exception) {
            writeln!(f, "* Some two cards with this total play differently: see --format csv.")?;
        }
        Ok(())
    }
}

impl fmt::Display for Grid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, percent) = (&self.rules, self.analysis.return_percent());
        writeln!(f, "{rules}: best play returns {percent:+.3}% of each bet")?;
        writeln!(f, "Your hand is on the left, and the dealer's up card along the top.")?;

        let rows = self.rows();
        let ups = UP_CARDS.map(|up| up.letter().to_string()).join("   ");
        for section in rows.chunk_by(|a, b| a.0.section() == b.0.section()) {
            let heading = format!("{}  {ups}", section[0].0.section());
            writeln!(f, "\n{}", self.paint(heading, Style::new().bold()))?;
            for (row, cells) in section {
                let tiles: String = cells.iter().map(|cell| self.tile(cell.as_ref())).collect();
                writeln!(f, "{:>4} {}", row.label(), tiles.trim_end())?;
            }
        }
        self.write_legend(
            &rows.iter().flat_map(|(_, cells)| cells).flatten().collect::<Vec<_>>(),
            f,
        )
    }
}
