//! Deadlines, as a teacher types them.

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadTime {
    #[error(
        "a deadline is a date and a time, as in 2027-01-15T17:00 for local time, \
         2027-01-15T17:00Z for UTC, or 2027-01-15T17:00-05:00"
    )]
    Form,
    #[error("the clocks change at that time, so add its offset from UTC, as in {0}-05:00")]
    ClocksChange(DateTime),
    #[error("TZ is {0:?}, which is no time zone. Set it to one such as Europe/Berlin, or unset it")]
    Zone(String),
}

/// A machine that has no zone at all keeps UTC.
pub fn local_zone() -> Result<TimeZone, BadTime> {
    TimeZone::try_system().or_else(|_| match std::env::var_os("TZ") {
        Some(name) => Err(BadTime::Zone(name.to_string_lossy().into_owned())),
        None => Ok(TimeZone::UTC),
    })
}

/// To the whole second, as it is stored.
pub fn parse_time(text: &str) -> Result<Timestamp, BadTime> {
    Timestamp::from_second(parse_in(text, local_zone)?.as_second()).map_err(|_| BadTime::Form)
}

fn parse_in(
    text: &str,
    local: impl FnOnce() -> Result<TimeZone, BadTime>,
) -> Result<Timestamp, BadTime> {
    if let Ok(time) =
        text.parse().or_else(|_| text.parse().map(|time: ZonedDateTime| time.timestamp()))
    {
        return Ok(time);
    }
    // A date alone could mean the start of that day or its end. A `[zone]` here is an unknown one.
    if !text.contains(['T', 't']) || text.contains('[') {
        return Err(BadTime::Form);
    }
    let time: DateTime = text.parse().map_err(|_| BadTime::Form)?;
    local()?.to_ambiguous_timestamp(time).unambiguous().map_err(|_| BadTime::ClocksChange(time))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_new_york(text: &str) -> Result<Timestamp, BadTime> {
        parse_in(text, || Ok(TimeZone::posix("EST5EDT,M3.2.0,M11.1.0").unwrap()))
    }

    #[test]
    fn a_deadline_without_a_zone_is_local_time() {
        for (typed, utc) in [
            ("2027-01-15T17:00", "2027-01-15T22:00:00Z"),
            ("2027-07-15T17:00", "2027-07-15T21:00:00Z"),
            ("2027-01-15T17:00Z", "2027-01-15T17:00:00Z"),
            ("2027-01-15T17:00:30+01:00", "2027-01-15T16:00:30Z"),
        ] {
            assert_eq!(in_new_york(typed).unwrap().to_string(), utc);
        }
    }

    #[test]
    fn a_deadline_that_could_mean_two_moments_is_refused() {
        for typed in ["2027-01-15", "01/02/2027", "17:00", "2027-01-15T17:00[Nowhere/Town]"] {
            assert_eq!(in_new_york(typed), Err(BadTime::Form));
        }
        assert!(matches!(in_new_york("2027-11-07T01:30"), Err(BadTime::ClocksChange(_))));
    }
}
