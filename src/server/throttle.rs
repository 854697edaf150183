use std::hash::{BuildHasher, Hash, RandomState};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

/// So many at once, and then one every so often.
#[derive(Clone, Copy)]
pub struct Rate {
    pub burst: u32,
    pub every: Duration,
}

/// A token bucket, kept as the time at which it will be full again.
#[derive(Clone, Copy, Default)]
pub struct Throttle {
    full_at: Option<Instant>,
}

impl Throttle {
    pub fn allows(&self, rate: Rate, now: Instant) -> bool {
        self.wait(rate, now).is_zero()
    }

    /// How long it is until there is a token.
    pub fn wait(&self, rate: Rate, now: Instant) -> Duration {
        let owed = self.full_at.map_or(Duration::ZERO, |full_at| full_at.duration_since(now));
        owed.saturating_sub(rate.every * (rate.burst - 1))
    }

    pub fn is_full(&self, now: Instant) -> bool {
        self.full_at.is_none_or(|full_at| full_at <= now)
    }

    pub fn spend(&mut self, rate: Rate, now: Instant) {
        self.full_at = Some(self.full_at.map_or(now, |full_at| full_at.max(now)) + rate.every);
    }

    /// Spends a token if there is one.
    pub fn take(&mut self, rate: Rate, now: Instant) -> bool {
        let allowed = self.allows(rate, now);
        if allowed {
            self.spend(rate, now);
        }
        allowed
    }
}

/// Any number of keys, spread over `N` throttles. That bounds them all together, and one noisy key
/// cannot use up the allowance of the rest.
pub struct Throttles<const N: usize> {
    rate: Rate,
    throttles: Mutex<[Throttle; N]>,
    hasher: RandomState,
}

impl<const N: usize> Throttles<N> {
    pub fn new(rate: Rate) -> Self {
        Self { rate, throttles: Mutex::new([Throttle::default(); N]), hasher: RandomState::new() }
    }

    pub fn take(&self, key: impl Hash) -> bool {
        let index = self.hasher.hash_one(key) as usize % N;
        self.throttles.lock()[index].take(self.rate, Instant::now())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_a_steady_rate_and_rest_earns_no_more_than_a_burst() {
        let rate = Rate { burst: 3, every: Duration::from_secs(2) };
        let (mut throttle, start) = (Throttle::default(), Instant::now());
        let mut allowed_at = |second| {
            (0..10).filter(|_| throttle.take(rate, start + Duration::from_secs(second))).count()
        };
        assert_eq!([0, 1, 2, 6, 100].map(&mut allowed_at), [3, 0, 1, 2, 3]);
    }
}
