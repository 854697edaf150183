//! What operators have decided.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use ipnet::IpNet;

use super::RowId;
use crate::engine::{Name, keywords};

/// The most bans in force, and the most mutes.
pub const MOST_SANCTIONS: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moderation {
    pub operators: Vec<RowId>,
    /// Oldest first. Some may have ended.
    pub sanctions: Vec<Sanction>,
    /// The message of the day.
    pub motd: Option<String>,
}

keywords! {
    pub enum Penalty {
        Ban = "ban",
        Mute = "mute",
    }
}

/// A guest's has both a name and a network. Any other sanction has one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sanction {
    pub penalty: Penalty,
    pub name: Option<Name>,
    pub network: Option<IpNet>,
    pub term: Term,
    /// A guest's holds at their network only for other guests, and only for this long.
    pub on_guests: Option<Term>,
}

/// When a sanction ends. The later, the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    /// In seconds since 1970.
    Until(i64),
    ForGood,
}

impl Term {
    /// It ends on a whole second, and never early.
    pub fn lasting(length: Option<Duration>, now: SystemTime) -> Self {
        length.map_or(Self::ForGood, |length| {
            Self::Until(since_1970(now + length).as_secs_f64().ceil() as i64)
        })
    }

    pub fn until(self) -> Option<i64> {
        match self {
            Self::Until(time) => Some(time),
            Self::ForGood => None,
        }
    }

    /// `None` if it never ends.
    pub fn left(self, now: SystemTime) -> Option<Duration> {
        let end = Duration::from_secs(self.until()?.try_into().unwrap_or(0));
        Some(end.saturating_sub(since_1970(now)))
    }

    pub fn holds(self, now: SystemTime) -> bool {
        self.left(now) != Some(Duration::ZERO)
    }
}

fn since_1970(time: SystemTime) -> Duration {
    time.duration_since(UNIX_EPOCH).unwrap_or_default()
}
