use std::time::{Instant, SystemTime};

use crate::records::Moment;

/// The time by tokio's clock, which tests can pause.
pub fn now() -> Instant {
    tokio::time::Instant::now().into_std()
}

/// The date, which keeps in step with tokio's clock.
pub fn moment() -> Moment {
    let (tokios, real) = (now(), Instant::now());
    Moment::of(
        SystemTime::now() + tokios.saturating_duration_since(real)
            - real.saturating_duration_since(tokios),
    )
}
