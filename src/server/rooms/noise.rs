//! Paces what one person can put on the others' screens without playing: coming and going, changed
//! bets, breaks, house players, an owner's commands and chat. Noise is charged
//! once it is made, and delays only further noise.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::server::connection::admission::Origin;
use crate::server::limits::{NOISE, NOISY_ADDRESSES};
use crate::server::throttle::Throttle;

/// One room's allowances, by address, since a new connection or name must not earn a new one.
#[derive(Default)]
pub struct Noise(Mutex<Vec<(Option<Origin>, Throttle)>>);

impl Noise {
    /// Where an address is listed. With too many, the rest share the last place.
    fn place(used: &[(Option<Origin>, Throttle)], origin: Option<Origin>) -> usize {
        let known = used.iter().position(|(known, _)| *known == origin);
        known.unwrap_or(used.len().min(NOISY_ADDRESSES - 1))
    }

    /// How long more noise from this address has to wait.
    pub fn wait(&self, origin: Option<Origin>) -> Duration {
        let used = self.0.lock();
        let throttle = used.get(Self::place(&used, origin));
        throttle.map_or(Duration::ZERO, |(_, throttle)| throttle.wait(NOISE, Instant::now()))
    }

    pub fn charge(&self, origin: Option<Origin>, lines: usize) {
        let (mut used, now) = (self.0.lock(), Instant::now());
        used.retain(|(_, throttle)| !throttle.is_full(now));
        let place = Self::place(&used, origin);
        if place == used.len() {
            used.push((origin, Throttle::default()));
        }
        (0..lines).for_each(|_| used[place].1.spend(NOISE, now));
    }
}
