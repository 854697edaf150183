//! Lines for one person's terminal, and the small phrases that they are made of.

mod memory;
mod width;

use std::fmt::{self, Display, Write as _};
use std::io::Write;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
pub use memory::Memory;
pub use width::{COLUMNS, listed, padded, widest};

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
    pub memory: &'a mut Memory,
}

impl Page<'_> {
    /// Writes one or more lines. All text comes this way, and here it is wrapped.
    pub fn line(&mut self, text: impl Display) {
        self.release();
        let start = self.out.len();
        // Writing to a `Vec` cannot fail.
        let _ = writeln!(self.out, "{text}");
        if self.out.len() - start > COLUMNS + 1 {
            for line in String::from_utf8_lossy(&self.out.split_off(start)).lines() {
                let _ = writeln!(self.out, "{}", width::wrap(line));
            }
        }
    }

    /// Keeps a line back until the next is written. Only for an event that another follows at once.
    pub fn hold(&mut self, line: String) {
        self.release();
        self.memory.round.held = Some(line);
    }

    /// Adds a sentence to the line that is held, or if it does not fit there, holds it as the next.
    pub fn append(&mut self, sentence: impl Display) {
        let Some(before) = self.take_held() else { return self.hold(sentence.to_string()) };
        let joined = format!("{before}. {sentence}");
        let fits = widest(joined.lines().last()) <= COLUMNS;
        self.hold(if fits { joined } else { format!("{before}\n{sentence}") });
    }

    /// Takes back the line that is held, to add to it or to replace it.
    pub fn take_held(&mut self) -> Option<String> {
        self.memory.round.held.take()
    }

    /// Writes the line that is held, if there is one.
    pub fn release(&mut self) {
        if let Some(line) = self.take_held() {
            self.line(line);
        }
    }

    /// Starts on a round, or on what is left of one.
    pub fn follow_round(&mut self, is_shared: bool) {
        self.release();
        self.memory.forget_round();
        self.memory.round.is_shared = is_shared;
    }

    pub fn share_round(&mut self) {
        self.memory.round.is_shared = true;
    }

    /// Whether anyone but the reader is known to play in this round.
    pub fn is_shared(&self) -> bool {
        self.memory.round.is_shared
    }

    /// Keeps a few words on how a hand ended, until the round does.
    pub fn note_result(&mut self, who: &Who, words: &str) {
        let noted = self.memory.round.results.entry(who.id).or_default();
        *noted += &format!("{}{words}", if noted.is_empty() { "" } else { ", " });
    }

    pub fn result_of(&self, id: PlayerId) -> &str {
        self.memory.round.results.get(&id).map_or("", String::as_str)
    }

    /// Sounds the bell of a terminal that takes colors. A line has to follow.
    pub fn ring(&mut self) {
        self.release();
        self.out.extend(self.ink.color.then_some(b'\x07'));
    }

    /// Whether this reader has yet to be given the advice on `topic`. From now on, they have.
    pub fn is_news(&mut self, topic: &'static str) -> bool {
        let given = &mut self.memory.advice;
        let is_news = !given.contains(&topic);
        given.extend(is_news.then_some(topic));
        is_news
    }

    /// Says once how [`Ink::cards`] are read. With suit symbols, that needs no saying.
    pub fn explain_cards(&mut self) {
        if !self.ink.color && self.is_news("cards") {
            self.line(
                "(10H is the 10 of Hearts, and QS the Queen of Spades. MODE COLOR draws suits.)",
            );
        }
    }

    /// Lends a game the notes that it keeps on this round, for this reader.
    pub fn with_notes<N: Default + Send + 'static>(
        &mut self,
        write: impl FnOnce(&mut N, &mut Self),
    ) {
        let notes = self.memory.round.notes.take();
        let mut notes: Box<N> = notes.and_then(|notes| notes.downcast().ok()).unwrap_or_default();
        write(&mut notes, self);
        self.memory.round.notes = Some(notes);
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

    pub fn suit(self, card: Card) -> (Style, char) {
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

/// `34.1% of a bet`: the one unit of hints, the coach and reviews.
pub fn share_of_bet(bets: f64) -> String {
    match 100.0 * bets {
        ..0.05 => "under 0.1% of a bet".to_owned(),
        percent => format!("{percent:.1}% of a bet"),
    }
}

/// `30 seconds`, or for a short time, `1.5 seconds`.
pub fn seconds(time: Duration) -> String {
    match time.as_secs() {
        ..10 if time.subsec_nanos() > 0 => {
            counted((time.as_secs_f64() * 100.0).round() / 100.0, "second", "seconds")
        }
        whole => {
            counted(whole.saturating_add((time.subsec_millis() >= 500).into()), "second", "seconds")
        }
    }
}

/// `1 card`, `2 cards`.
pub fn counted(count: impl Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    [count.as_str(), " ", if count == "1" { one } else { many }].concat()
}

/// `a, b, c`.
pub fn commas(items: impl IntoIterator<Item = impl Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

/// `a`, `a or b`, `a, b or c`.
pub fn series(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let (mut items, mut text) =
        (items.into_iter().enumerate().peekable(), String::with_capacity(64));
    while let Some((index, item)) = items.next() {
        match (index, items.peek()) {
            (0, _) => {}
            (_, Some(_)) => text.push_str(", "),
            (_, None) => text.extend([" ", conjunction, " "]),
        }
        write!(text, "{item}").expect("a String takes any write");
    }
    text
}
