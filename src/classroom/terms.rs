//! What `--contest` says.

use std::ops::RangeInclusive;
use std::str::FromStr;

use jiff::Timestamp;

use super::time::{BadTime, parse_time};
use crate::engine::{OptionError, Setting, keywords};

const ROUNDS: RangeInclusive<u32> = 1..=100_000;
const FINALS: RangeInclusive<u32> = 0..=100;
const CLOCK: RangeInclusive<u32> = 1..=86_400;
const USUAL_CLOCK: u32 = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    pub rounds: u32,
    pub until: Until,
    pub counts: Counts,
    /// How many final attempts each student may start. With none, every attempt can count.
    pub finals: u32,
    /// Whether players' names are shown in place of their aliases.
    pub names: bool,
    /// In a league, each bot's seconds of thinking for a match.
    pub clock: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Until {
    #[default]
    AsBefore,
    Never,
    Time(Timestamp),
}

keywords! {
    /// Which of a student's attempts is their result.
    #[derive(Default)]
    pub enum Counts {
        #[default]
        Best = "best",
        Latest = "latest",
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadTerms {
    #[error(
        "write it as in \"rounds=1000 until=2027-01-15T17:00\". Only rounds is needed, and the \
         others are until, finals, counts, names and clock"
    )]
    Form,
    #[error(transparent)]
    Value(#[from] OptionError),
    #[error(transparent)]
    Time(#[from] BadTime),
}

impl Terms {
    pub fn clock(self) -> u32 {
        self.clock.unwrap_or(USUAL_CLOCK)
    }
}

impl FromStr for Terms {
    type Err = BadTerms;

    fn from_str(text: &str) -> Result<Self, BadTerms> {
        let mut terms = Self::default();
        for word in text.split_whitespace() {
            let setting: Setting = word.parse().map_err(|_| BadTerms::Form)?;
            match setting.key.as_str() {
                "rounds" => terms.rounds = setting.number(ROUNDS)?,
                "until" if setting.value.eq_ignore_ascii_case("none") => terms.until = Until::Never,
                "until" => terms.until = Until::Time(parse_time(&setting.value)?),
                "counts" => terms.counts = setting.keyword()?,
                "finals" => terms.finals = setting.number(FINALS)?,
                "names" => terms.names = setting.yes_or_no()?,
                "clock" => terms.clock = Some(setting.number(CLOCK)?),
                _ => return Err(BadTerms::Form),
            }
        }
        ROUNDS.contains(&terms.rounds).then_some(terms).ok_or(BadTerms::Form)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_term_is_read() {
        let until = Until::Time("2027-01-15T17:00Z".parse().unwrap());
        let text = "until=2027-01-15T17:00:00.5Z Rounds=5 counts=latest finals=2 names=yes clock=9";
        let (counts, clock) = (Counts::Latest, Some(9));
        let terms = Terms { rounds: 5, until, counts, finals: 2, names: true, clock };
        assert_eq!(text.parse(), Ok(terms));
    }

    #[test]
    fn rounds_are_needed_and_bounded() {
        for text in ["", "1000", "round=5", "finals=1", "rounds=5 until=2027-01-15T17:00Z UTC"] {
            assert_eq!(text.parse::<Terms>(), Err(BadTerms::Form), "{text}");
        }
        for text in ["rounds=0", "rounds=100001", "rounds=many"] {
            let refusal = text.parse::<Terms>().unwrap_err().to_string();
            assert_eq!(refusal, "rounds takes a number from 1 to 100000");
        }
    }
}
