//! One place at the table, in one row or in three. What does not fit is left out, and never cut.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::cards;
use super::row::{BOLD, DIM, PLAIN, Row, clip};
use crate::engine::page::chips;
use crate::engine::picture::Spread;
use crate::engine::{Chips, Outcome};

const TO_ACT: Style = AnsiColor::Yellow.on_default().bold();
const OWN: Style = AnsiColor::Cyan.on_default().bold();
/// The columns of two small cards, at their widest.
const HOLE_CARDS: usize = "10H10S".len();

/// One hand with its owner, or a seat that has none.
pub struct Place {
    pub name: String,
    pub spread: Spread,
    pub chips: Option<Chips>,
    pub whose: Whose,
    pub to_act: bool,
    /// Its chips are played against the other seats', and so come before the name of its hand.
    pub in_ring: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Whose {
    Dealer,
    Own,
    Other,
}

/// What lines the places up.
#[derive(Clone, Copy)]
pub struct Columns {
    /// Where the cards begin.
    indent: usize,
    /// The digits of the largest stack.
    stack: usize,
    width: usize,
}

impl Columns {
    pub fn of(places: &[Place], width: usize) -> Self {
        let widest = |of: fn(&Place) -> usize| places.iter().map(of).max().unwrap_or_default();
        let name = widest(|place| place.name.width()).max("Dealer".len()).min(width / 5);
        Self { indent: 2 + name + 1, stack: widest(|place| place.stack().len()), width }
    }
}

impl Place {
    pub fn can_be_large(&self, Columns { indent, width, .. }: Columns) -> bool {
        let Spread { cards, value, .. } = &self.spread;
        let words = match self.in_ring {
            true => self.chips_in_words().len(),
            false => value.width().max(self.ending().1.len()),
        };
        !cards.is_empty() && indent + cards.len() * cards::LARGE + 1 + words <= width
    }

    pub fn small(&self, columns: Columns) -> Row {
        let (Columns { indent, stack, width }, (style, ending)) = (columns, self.ending());
        let (Spread { cards, value, note, .. }, mut row) = (&self.spread, self.label(columns));
        if self.in_ring {
            cards::small(&mut row, cards, HOLE_CARDS);
            let (stack, is_out) = (format!("{:>stack$}", self.stack()), cards.is_empty());
            row.skip_to(indent + HOLE_CARDS).put_whole(1, if is_out { DIM } else { PLAIN }, &stack);
            row.put_whole(1, style, ending).put_parts(1, PLAIN, note);
            let gap = if note.is_empty() { 1 } else { 2 };
            row.put_parts(gap, if is_out { DIM } else { BOLD }, value);
            return row;
        }
        if cards.is_empty() {
            row.put(DIM, value);
        } else {
            cards::small(&mut row, cards, width.saturating_sub(indent + 2 + value.width()));
            row.put_whole(2, BOLD, value);
        }
        row.put_whole(1, style, ending).put_whole(2, PLAIN, note);
        row.put_whole(2, DIM, &self.chips_in_words());
        row
    }

    pub fn large(&self, columns: Columns) -> [Row; 3] {
        let Spread { cards, value, note, .. } = &self.spread;
        let mut blank = Row::new(columns.width);
        blank.skip_to(columns.indent);
        let mut rows = [blank.clone(), self.label(columns), blank];
        cards::large(&mut rows, cards);
        let ([top, middle, bottom], (style, ending)) = (&mut rows, self.ending());
        middle.put_parts(1, BOLD, value);
        bottom.put_parts(1, PLAIN, note);
        if self.in_ring {
            top.put_whole(1, PLAIN, &self.chips_in_words());
        } else {
            bottom.put_whole(if note.is_empty() { 1 } else { 2 }, DIM, &self.chips_in_words());
        }
        top.put_whole(1, style, ending);
        rows
    }

    fn label(&self, Columns { indent, width, .. }: Columns) -> Row {
        let mut row = Row::new(width);
        let style = if self.whose == Whose::Own { OWN } else { PLAIN };
        row.put(TO_ACT, if self.to_act { ">" } else { "" }).skip_to(2);
        row.put(style, clip(&self.name, indent - 3)).skip_to(indent);
        row
    }

    fn ending(&self) -> (Style, &'static str) {
        match self.spread.ending {
            Some((Outcome::Win, word)) => (AnsiColor::Green.on_default().bold(), word),
            Some((Outcome::Lose, word)) => (AnsiColor::Red.on_default(), word),
            Some((Outcome::Push, word)) => (PLAIN, word),
            None => (PLAIN, ""),
        }
    }

    fn stack(&self) -> String {
        self.chips.map(|stack| stack.to_string()).unwrap_or_default()
    }

    fn chips_in_words(&self) -> String {
        self.chips.map(chips).unwrap_or_default()
    }
}
