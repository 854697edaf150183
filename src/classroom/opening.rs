//! What a database keeps of its contest, and how much of that a new start may change.

use jiff::Timestamp;

use super::terms::{Counts, Terms, Until};
use crate::cards::Seed;
use crate::games::Rules;

#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    /// Every shoe of every attempt is made from it.
    pub secret: Seed,
    /// The secret, or the review of a final, has been given out.
    pub is_unveiled: bool,
    pub rules: Rules,
    /// A league's, if it is not the usual one.
    pub stack: Option<u32>,
    pub rounds: u32,
    pub finals: u32,
    /// A contest from format 2 takes it from its next start.
    pub counts: Option<Counts>,
    pub until: Option<Timestamp>,
}

/// What a contest has produced so far.
#[derive(Clone, Copy)]
pub enum Results {
    None,
    /// Each stands by itself, so the next may have other terms.
    FinishedLeagues,
    /// Attempts, or a league that is to go on.
    Binding,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unchangeable {
    #[error(
        "this database's contest has results, which depend on its terms. Start it with {0}, or \
         use a new --db for another contest"
    )]
    Terms(String),
    #[error(
        "this contest has closed and its secret has been shown, so it cannot open again. Leave \
         until out, or use a new --db for another contest"
    )]
    Deadline,
}

impl Opening {
    /// The contest that `rules` and `terms` make of the `earlier` one.
    pub fn after(
        earlier: Option<Self>,
        results: Results,
        (rules, stack): (Rules, Option<u32>),
        terms: Terms,
        now: Timestamp,
    ) -> Result<Self, Unchangeable> {
        let until = match terms.until {
            Until::AsBefore => earlier.as_ref().and_then(|earlier| earlier.until),
            Until::Never => None,
            Until::Time(time) => Some(time),
        };
        let wanted = Self {
            secret: earlier.as_ref().map_or_else(Seed::random, |earlier| earlier.secret),
            is_unveiled: earlier.as_ref().is_some_and(|earlier| earlier.is_unveiled),
            rules,
            stack,
            rounds: terms.rounds,
            finals: terms.finals,
            counts: Some(terms.counts),
            until,
        };
        if wanted.is_unveiled && until.is_none_or(|until| until > now) {
            return Err(Unchangeable::Deadline);
        }
        let is_bound = |earlier: &Self| match results {
            Results::None => false,
            Results::FinishedLeagues => earlier.rules.game() != rules.game(),
            Results::Binding => true,
        };
        let Some(earlier) = earlier.filter(is_bound) else { return Ok(wanted) };
        let fixed = Self { counts: earlier.counts.or(wanted.counts), until, ..earlier };
        if fixed == wanted { Ok(wanted) } else { Err(Unchangeable::Terms(fixed.flags())) }
    }

    fn flags(&self) -> String {
        let Self { rules, stack, rounds, finals, counts, .. } = self;
        let stack = stack.map(|stack| format!(" stack={stack}")).unwrap_or_default();
        let finals = if *finals > 0 { format!(" finals={finals}") } else { String::new() };
        let counts = if *counts == Some(Counts::Latest) { " counts=latest" } else { "" };
        format!("--rules \"{rules}{stack}\" --contest \"rounds={rounds}{finals}{counts}\"")
    }
}
