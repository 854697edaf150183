//! As much of one round as a reader saw.

use serde::Deserialize;

use super::{Fault, Label};
use crate::engine::{Auditor, Game, Name, RoundStart, TableView, Turn};

pub struct Recording<L> {
    /// The shoe that it began with, then each refill. Only the first can be unknown.
    pub shoes: Vec<Option<Label>>,
    /// `None` if the reader arrived in mid-round.
    pub start: Option<RoundStart>,
    /// The `round` line, for a game that adds to it.
    pub opening: Option<(usize, L)>,
    /// Each with its number in the file.
    pub lines: Vec<(usize, L)>,
    pub renamings: Vec<Renaming>,
    /// The line of its `round_end`.
    pub end: Option<usize>,
    /// What came of the shoe after this round, and the line that says so.
    pub sequel: Option<(usize, Sequel)>,
}

/// A player who came back under another name.
pub struct Renaming {
    pub line: usize,
    pub was: Name,
    pub now: Name,
}

#[derive(Clone, Copy)]
pub enum Sequel {
    DealtFrom { offset: usize },
    Replaced,
}

/// A line of JSON that has yet to be read in its game's terms.
pub struct RawLine<'a> {
    pub kind: String,
    pub json: &'a str,
}

impl RawLine<'_> {
    pub fn read<T: for<'de> Deserialize<'de>>(&self, number: usize) -> Result<T, Fault> {
        serde_json::from_str(self.json)
            .map_err(|error| Fault::unreadable(number, &self.kind, error))
    }
}

pub enum Line<G: Game> {
    Event(G::Event),
    Turn(Turn<G::Position>),
    View(Box<TableView<G::Board, G::Hand>>),
    Refill,
}

impl Recording<RawLine<'_>> {
    /// Everyone is given the name that they began the round with.
    pub fn read<G: Auditor>(self) -> Result<Recording<Line<G>>, Fault> {
        let Self { shoes, start, opening, lines, renamings, end, sequel } = self;
        let opening =
            opening.and_then(|(number, raw)| Some((number, Line::Event(raw.read(number).ok()?))));
        let lines = lines.into_iter().map(|(number, raw)| {
            let mut line = match raw.kind.as_str() {
                "turn" => Line::Turn(raw.read(number)?),
                "table" => Line::View(raw.read(number)?),
                "shuffle" => Line::Refill,
                _ => Line::Event(raw.read(number)?),
            };
            let names = match &mut line {
                Line::Event(event) => G::names(event),
                Line::Turn(turn) => vec![&mut turn.hand.who.name],
                Line::View(_) | Line::Refill => Vec::new(),
            };
            for name in names {
                for change in renamings.iter().rev().filter(|change| change.line < number) {
                    if *name == change.now {
                        name.clone_from(&change.was);
                    }
                }
            }
            Ok((number, line))
        });
        let lines = lines.collect::<Result<_, _>>()?;
        Ok(Recording { shoes, start, opening, lines, renamings, end, sequel })
    }
}

impl<G: Game> Recording<Line<G>> {
    /// Each line, with its number and the shoe that was being dealt from.
    pub fn lines_by_shoe(&self) -> impl Iterator<Item = (usize, Option<Label>, &Line<G>)> {
        self.lines.iter().scan(0, |refills, (number, line)| {
            *refills += usize::from(matches!(line, Line::Refill));
            Some((*number, self.shoes[*refills], line))
        })
    }
}
