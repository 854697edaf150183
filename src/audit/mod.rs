//! Checks a saved JSON-mode transcript against the seeds that it reveals.
//!
//! `visits` sorts the lines into shoes and rounds, and holds the server to its commitments. Each
//! round then goes to its game, which compares its cards with the recomputed shoe and plays it
//! again on the real engine. docs/fairness.md says what that proves.

mod transcript;
mod visits;

use visits::Record;

use crate::engine::evidence::{Fault, Label};
use crate::games;

/// What became of one shoe in a transcript that has no fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This many cards are where the seed puts them.
    Matches {
        cards: usize,
    },
    NeverRevealed,
    /// The reader came too late to see a card whose place in the shoe is known.
    NothingToCompare,
}

/// Every shoe that the transcript announces, in order, or else the first fault found.
pub fn check(text: &str) -> Result<Vec<(Label, Verdict)>, Fault> {
    let Record { mut shoes, rounds } = Record::of(transcript::read(text)?)?;
    for (rules, round) in rounds {
        games::verify(rules, round, &mut shoes)?;
    }
    let verdicts = shoes.iter().map(|shoe| match (&shoe.revealed, shoe.matched) {
        (None, _) if !shoe.is_sealed => (shoe.label, Verdict::NeverRevealed),
        (_, 0) => (shoe.label, Verdict::NothingToCompare),
        (_, cards) => (shoe.label, Verdict::Matches { cards }),
    });
    Ok(verdicts.collect())
}
