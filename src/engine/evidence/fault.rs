use std::fmt::{self, Display, Write};

use super::Label;
use crate::cards::Card;

/// A fault may quote the transcript, whose lines can be of any length.
const LONGEST_PROBLEM: usize = 400;

/// Why a transcript does not verify.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(
        "there are no JSON lines here, and text mode leaves out the seeds. \
         Send MODE JSON before JOIN, and save all that the server writes, \
         as UTF-8 or as UTF-16 with a byte-order mark"
    )]
    NotJson,
    #[error("line {line}{}: {}", in_shoe(*shoe), harmless(problem))]
    At { line: usize, shoe: Option<Label>, problem: String },
}

impl Fault {
    pub fn unreadable(line: usize, kind: &str, error: serde_json::Error) -> Self {
        Self::at(line, None, format!("cannot read this {kind}: {error}"))
    }

    pub fn at(line: usize, shoe: Option<Label>, problem: impl Into<String>) -> Self {
        Self::At { line, shoe, problem: problem.into() }
    }
}

fn in_shoe(shoe: Option<Label>) -> impl Display {
    fmt::from_fn(move |f| shoe.map_or(Ok(()), |shoe| write!(f, ", {shoe}")))
}

/// Spells out whatever a terminal would obey rather than show.
fn harmless(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        text.chars().take(LONGEST_PROBLEM).try_for_each(|c| match c {
            ' '..='~' => f.write_char(c),
            _ => c.escape_debug().fmt(f),
        })
    })
}

/// Cards as a transcript writes them, so that they can be searched for.
pub fn codes(cards: &[Card]) -> String {
    let codes: Vec<_> = cards.iter().map(|card| card.code().to_string()).collect();
    if codes.is_empty() { "nothing".to_owned() } else { codes.join(" ") }
}
