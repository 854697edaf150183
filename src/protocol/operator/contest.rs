//! The operators' commands for a contest.

use std::time::Duration;

use derive_more::Display;
use jiff::Timestamp;

use super::words::{roughly, term};
use crate::classroom::parse_time;
use crate::engine::Name;
use crate::protocol::{Code, Error};

#[derive(Clone, Debug, PartialEq, Display)]
pub enum ContestOrder {
    #[display("EXTEND {_0} {_1}")]
    Extend(Name, Extension),
    #[display("LEAGUE")]
    League,
    #[display("LEAGUE CANCEL")]
    CancelLeague,
}

#[derive(Clone, Copy, Debug, PartialEq, Display)]
pub enum Extension {
    /// Past the contest's deadline, or if that has passed, from now.
    #[display("{}", roughly(_0.as_secs()))]
    By(Duration),
    To(Timestamp),
    #[display("OFF")]
    Off,
    /// A final that was started may be started again.
    #[display("FINAL")]
    Final,
}

impl Extension {
    pub(super) fn read(words: &[&str]) -> Result<Self, Error> {
        let refuse = |why: &dyn ToString| Error::new(Code::BadArgument, why.to_string());
        match words.join(" ").to_ascii_lowercase().as_str() {
            "off" => Ok(Self::Off),
            "final" => Ok(Self::Final),
            date if date.contains(['-', '/', ':']) => {
                parse_time(&words.join("T")).map(Self::To).map_err(|why| refuse(&why))
            }
            length => term(length).map(Self::By).map_err(|_| {
                refuse(&"give a time such as 30m or 2d, or a deadline such as 2027-01-18T17:00")
            }),
        }
    }
}
