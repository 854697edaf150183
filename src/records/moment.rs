use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// A time that is stored, in seconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub i64);

impl Moment {
    pub fn of(time: SystemTime) -> Self {
        Self(time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as i64)
    }

    pub fn before(self, time: Duration) -> Self {
        Self(self.0 - time.as_secs() as i64)
    }

    /// Zero if `earlier` is later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_secs((self.0 - earlier.0).try_into().unwrap_or(0))
    }
}
