//! What `--contest` says: how many rounds make an attempt, and when the contest closes.

use std::str::FromStr;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::cards::Seed;

const MAX_ROUNDS: u32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub rounds: u32,
    pub until: Option<Timestamp>,
}

/// What a contest began with, and keeps.
#[derive(Clone, Debug)]
pub struct Opening {
    /// Every shoe of every attempt is made from it.
    pub secret: Seed,
    /// As in `--rules`.
    pub rules: String,
    pub rounds: u32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadTerms {
    #[error("write it as in \"rounds=1000 until=2027-01-15T17:00\", where until is optional")]
    Form,
    #[error("rounds takes a number from 1 to {MAX_ROUNDS}")]
    Rounds,
    #[error(
        "until takes a date and a time, as in 2027-01-15T17:00 for local time, \
         2027-01-15T17:00Z for UTC, or 2027-01-15T17:00-05:00"
    )]
    Until,
    #[error("the clocks change at that time, so add its offset from UTC, as in {0}-05:00")]
    ClocksChange(DateTime),
}

impl Terms {
    fn parse(text: &str, local: &TimeZone) -> Result<Self, BadTerms> {
        let (mut rounds, mut until) = (None, None);
        for word in text.split_whitespace() {
            let (key, value) = word.split_once('=').ok_or(BadTerms::Form)?;
            match key.to_ascii_lowercase().as_str() {
                "rounds" => rounds = Some(value),
                "until" => until = Some(value),
                _ => return Err(BadTerms::Form),
            }
        }
        let rounds = rounds.ok_or(BadTerms::Form)?.parse().ok();
        Ok(Self {
            rounds: rounds.filter(|n| (1..=MAX_ROUNDS).contains(n)).ok_or(BadTerms::Rounds)?,
            until: until.map(|text| parse_deadline(text, local)).transpose()?,
        })
    }

    pub fn is_over_at(&self, time: Timestamp) -> bool {
        self.until.is_some_and(|until| time >= until)
    }

    /// Rounded up, so that it is 0 only once the contest is over.
    pub fn seconds_left(&self, now: Timestamp) -> Option<u64> {
        self.until.map(|until| until.duration_since(now).as_secs_f64().max(0.0).ceil() as u64)
    }
}

fn parse_deadline(text: &str, local: &TimeZone) -> Result<Timestamp, BadTerms> {
    if let Ok(time) =
        text.parse().or_else(|_| text.parse().map(|time: ZonedDateTime| time.timestamp()))
    {
        return Ok(time);
    }
    // A date alone could mean the start of that day or its end. A `[zone]` here is an unknown one.
    if !text.contains(['T', 't']) || text.contains('[') {
        return Err(BadTerms::Until);
    }
    let time: DateTime = text.parse().map_err(|_| BadTerms::Until)?;
    local.to_ambiguous_timestamp(time).unambiguous().map_err(|_| BadTerms::ClocksChange(time))
}

impl FromStr for Terms {
    type Err = BadTerms;

    fn from_str(text: &str) -> Result<Self, BadTerms> {
        Self::parse(text, &TimeZone::system())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_new_york(text: &str) -> Result<Terms, BadTerms> {
        Terms::parse(text, &TimeZone::posix("EST5EDT,M3.2.0,M11.1.0").unwrap())
    }

    #[test]
    fn a_deadline_without_a_zone_is_local_time() {
        for (until, utc) in [
            ("2027-01-15T17:00", "2027-01-15T22:00:00Z"),
            ("2027-07-15T17:00", "2027-07-15T21:00:00Z"),
            ("2027-01-15T17:00Z", "2027-01-15T17:00:00Z"),
            ("2027-01-15T17:00:30+01:00", "2027-01-15T16:00:30Z"),
        ] {
            let terms = in_new_york(&format!("until={until} Rounds=5")).unwrap();
            assert_eq!((terms.rounds, terms.until.unwrap().to_string()), (5, utc.to_owned()));
        }
    }

    #[test]
    fn a_deadline_that_could_mean_two_moments_is_refused() {
        for until in ["2027-01-15", "01/02/2027", "17:00", "2027-01-15T17:00[Nowhere/Town]"] {
            assert_eq!(in_new_york(&format!("rounds=5 until={until}")), Err(BadTerms::Until));
        }
        let repeated_hour = in_new_york("rounds=5 until=2027-11-07T01:30");
        assert!(matches!(repeated_hour, Err(BadTerms::ClocksChange(_))));
    }

    #[test]
    fn rounds_are_needed_and_bounded() {
        for text in ["", "1000", "round=5", "rounds=5 until=2027-01-15 17:00"] {
            assert_eq!(in_new_york(text), Err(BadTerms::Form), "{text}");
        }
        for text in ["rounds=0", "rounds=100001", "rounds=1,000"] {
            assert_eq!(in_new_york(text), Err(BadTerms::Rounds), "{text}");
        }
    }

    #[test]
    fn no_seconds_are_left_exactly_when_it_is_over() {
        let terms = in_new_york("rounds=1 until=2027-01-15T17:00Z").unwrap();
        for (now, left) in [("16:59:00", 60), ("16:59:59.9", 1), ("17:00:00", 0), ("18:00:00", 0)] {
            let now = format!("2027-01-15T{now}Z").parse().unwrap();
            assert_eq!((terms.seconds_left(now), terms.is_over_at(now)), (Some(left), left == 0));
        }
    }
}
