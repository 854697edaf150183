//! Lines for one person's terminal.

use std::fmt::{self, Display};
use std::io::Write;

use anstyle::{AnsiColor, Style};

use crate::cards::{Card, Rank, Suit};
use crate::game::blackjack::Hand;
use crate::game::{Chips, Outcome};
use crate::protocol::notice::counted;
use crate::table::{PlayerId, Who};

/// Writes one formatted line to a [`Page`].
macro_rules! say {
    ($page:expr, $($format:tt)*) => {
        $page.line(format_args!($($format)*))
    };
}

pub(super) use say;

pub struct Page<'a> {
    pub out: &'a mut Vec<u8>,
    pub reader: Option<PlayerId>,
    pub ink: Ink,
}

impl Page<'_> {
    pub fn line(&mut self, text: impl Display) {
        // Writing to a `Vec` cannot fail.
        let _ = write!(self.out, "{text}\r\n");
    }

    pub fn lines(&mut self, text: &str) {
        text.lines().for_each(|line| self.line(line));
    }

    /// A line that waits for the reader to type something.
    pub fn prompt(&mut self, text: impl Display) {
        let style = self.ink.style(Style::new().bold());
        say!(self, "{style}{text}{style:#}");
    }

    pub fn is_me(&self, who: &Who) -> bool {
        self.reader == Some(who.id)
    }

    /// `You win` for the reader and `bob wins` for another, from the verb `win`.
    pub fn does(&self, who: &Who, verb: &str) -> String {
        match (self.is_me(who), verb.ends_with("sh")) {
            (true, _) => format!("You {verb}"),
            (false, true) => format!("{} {verb}es", who.name),
            (false, false) => format!("{} {verb}s", who.name),
        }
    }
}

/// Whether to use color and suit symbols, or ASCII alone.
#[derive(Clone, Copy)]
pub struct Ink {
    pub color: bool,
}

impl Ink {
    fn style(self, style: Style) -> Style {
        if self.color { style } else { Style::new() }
    }

    fn suit(self, card: Card) -> (Style, char) {
        let red = self.style(AnsiColor::Red.on_default());
        match card.suit() {
            Suit::Hearts => (red, '♥'),
            Suit::Diamonds => (red, '♦'),
            Suit::Clubs => (Style::new(), '♣'),
            Suit::Spades => (Style::new(), '♠'),
        }
    }

    /// `Ace of Hearts`.
    pub fn card(self, card: Card) -> impl Display {
        let (style, symbol) = self.suit(card);
        fmt::from_fn(move |f| {
            if self.color { write!(f, "{style}{card} {symbol}{style:#}") } else { card.fmt(f) }
        })
    }

    /// `AH 10C`.
    pub fn cards(self, cards: &[Card]) -> String {
        let short = cards.iter().map(|&card| {
            let (style, symbol) = self.suit(card);
            let suit = if self.color { symbol } else { card.suit().letter() };
            match card.rank() {
                Rank::Ten => format!("{style}10{suit}{style:#}"),
                rank => format!("{style}{}{suit}{style:#}", rank.letter()),
            }
        });
        short.collect::<Vec<_>>().join(" ")
    }

    /// `AH 6C (soft 17)`.
    pub fn hand(self, hand: &Hand) -> String {
        format!("{} ({})", self.cards(hand.cards()), total(hand))
    }
}

/// `17`, or `soft 17`.
pub fn total(hand: &Hand) -> String {
    let total = hand.total();
    format!("{}{}", if total.soft && total.points < 21 { "soft " } else { "" }, total.points)
}

pub fn past(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "won",
        Outcome::Lose => "lost",
        Outcome::Push => "pushed",
    }
}

pub fn chips(amount: Chips) -> String {
    counted(amount, "chip", "chips")
}
