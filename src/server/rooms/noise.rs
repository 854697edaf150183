//! Paces what one person can put on the others' screens without playing: coming and going, changed
//! bets, breaks, house players, an owner's commands and chat. Noise is charged
//! once it is made, and delays only further noise.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::Room;
use crate::engine::PlayerId;
use crate::protocol::Message;
use crate::server::connection::admission::Origin;
use crate::server::limits::{NOISE, NOISY_ADDRESSES};
use crate::server::throttle::Throttle;
use crate::table::To;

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

    fn charge(&self, origin: Option<Origin>, lines: usize) {
        let (mut used, now) = (self.0.lock(), Instant::now());
        used.retain(|(_, throttle)| !throttle.is_full(now));
        let place = Self::place(&used, origin);
        if place == used.len() {
            used.reserve_exact(1);
            used.push((origin, Throttle::default()));
        }
        (0..lines).for_each(|_| used[place].1.spend(NOISE, now));
    }
}

impl Room {
    /// Charges `id` for the noise among the messages that wait, if anyone else will hear it.
    /// `was_ready` tells a changed bet from a round's first.
    pub(super) fn charge_noise(&self, id: PlayerId, was_ready: bool) {
        if self.roster.connected().nth(1).is_none() {
            return;
        }
        let announced = self.messages.iter().filter(|(to, _)| !matches!(to, To::Player(_)));
        let lines = announced.map(|(to, message)| match message {
            _ if *to == To::AllBut(id) => 1,
            // With the bet that ends the break.
            Message::Sitout { .. } => 2,
            Message::Joined(_) | Message::Left { .. } => 1,
            Message::Bet { who, .. } => usize::from(was_ready && who.id == id),
            // Itself, and the bet that it makes room for.
            Message::Unbet { .. } => 2,
            Message::Chat { text, .. } => text.as_str().len().div_ceil(80),
            _ => 0,
        });
        if let lines @ 1.. = lines.sum()
            && let Some((member, outbox)) =
                self.roster.connected().find(|(member, _)| member.id == id)
        {
            let noise = &self.handle.stats.noise;
            noise.charge(member.origin, lines);
            let wait = noise.wait(member.origin);
            if !wait.is_zero() {
                outbox.hush_until(Instant::now() + wait);
            }
        }
    }
}
