//! Checks a saved JSON-mode transcript against the seeds that it reveals.
//!
//! `visits` sorts the lines into shoes and rounds, and holds the server to its commitments. Each
//! round's cards are then compared with the recomputed shoe (`draws`), and the round is played
//! again on the real engine (`blackjack`, `war`). docs/fairness.md says what that proves.

mod blackjack;
mod draws;
mod event;
mod fault;
mod replay;
mod run;
mod shoe;
mod transcript;
mod visits;
mod war;

pub use fault::{Fault, codes};
pub use shoe::{Label, dealing_order};

use visits::Record;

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
    let Record { shoes, rounds } = Record::of(transcript::read(text)?)?;
    let mut matched = vec![0; shoes.len()];
    for round in &rounds {
        if round.is_war() {
            war::check(round, &shoes, &mut matched)?;
        } else {
            let cards = draws::check(round, &shoes, &mut matched)?;
            blackjack::check(round, cards)?;
        }
    }
    let verdicts = shoes.iter().zip(matched).map(|(shoe, cards)| match (&shoe.revealed, cards) {
        (None, _) => (shoe.label, Verdict::NeverRevealed),
        (_, 0) => (shoe.label, Verdict::NothingToCompare),
        _ => (shoe.label, Verdict::Matches { cards }),
    });
    Ok(verdicts.collect())
}
