//! Lines for one person's terminal, and the small phrases that they are made of.

use std::fmt::{self, Display};
use std::io::Write;
use std::time::Duration;

use anstyle::{AnsiColor, Style};

use super::{Chips, MoveName, Outcome, PlayerId, Who};
use crate::cards::{Card, Rank, Suit};

/// Writes one formatted line to a [`Page`].
macro_rules! say {
    ($page:expr, $($format:tt)*) => {
        $page.line(format_args!($($format)*))
    };
}

pub(crate) use say;

pub struct Page<'a> {
    pub out: &'a mut Vec<u8>,
    pub reader: Option<PlayerId>,
    pub ink: Ink,
}

impl Page<'_> {
    pub fn line(&mut self, text: impl Display) {
        // Writing to a `Vec` cannot fail.
        let _ = writeln!(self.out, "{text}");
    }

    /// A line that waits for the reader to type something.
    pub fn prompt(&mut self, text: impl Display) {
        let style = self.ink.style(Style::new().bold());
        say!(self, "{style}{text}{style:#}");
    }

    /// `Do you want to "Hit", "Stand"?`
    pub fn offer(&mut self, moves: &[MoveName]) {
        let moves: Vec<_> = moves.iter().map(|action| format!("\"{}\"", action.title())).collect();
        self.prompt(format_args!("Do you want to {}?", moves.join(", ")));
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

/// `30 seconds`, or for a short time, `1.5 seconds`.
pub fn seconds(time: Duration) -> String {
    let steps = if time.as_secs() < 10 { 100.0 } else { 1.0 };
    counted((time.as_secs_f64() * steps).round() / steps, "second", "seconds")
}

/// `1 card`, `2 cards`.
pub fn counted(count: impl Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}

/// `a`, `a or b`, `a, b or c`.
pub fn series(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
