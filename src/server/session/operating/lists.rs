//! `WHO ALL` and `BANS`.

use std::time::SystemTime;

use super::Desk;
use crate::protocol::{Report, SanctionRow, network_text};
use crate::records::{Penalty, Sanction, Term};

/// More might not fit the outbox of an operator who is in a room.
const LISTED: usize = 2000;

impl Desk<'_> {
    fn latest<'a, T>(&self, all: &'a [T]) -> &'a [T] {
        if self.is_console { all } else { &all[all.len().saturating_sub(LISTED)..] }
    }

    pub(super) fn who_all(&self) -> Report {
        let (rulings, callers) = (self.rulings(), self.services.operators.callers.all());
        let players = self.latest(&callers).iter().map(|caller| caller.row(&rulings)).collect();
        Report::Who { all: true, total: callers.len(), players }
    }

    pub(super) fn bans(&self) -> Report {
        let (rulings, now) = (self.rulings(), SystemTime::now());
        let row = |Sanction { name, network, term, on_guests, .. }: &Sanction| {
            let network = network.filter(|_| on_guests.is_none_or(|term| term.holds(now)));
            let seconds_left = |term: Term| term.left(now).map(|left| left.as_secs());
            SanctionRow {
                player: name.clone(),
                address: network.map(network_text),
                until: term.until(),
                seconds_left: seconds_left(*term),
                guests_seconds_left: network.and(*on_guests).and_then(seconds_left),
            }
        };
        let [bans, mutes] = [Penalty::Ban, Penalty::Mute]
            .map(|penalty| rulings.in_force(penalty, now).collect::<Vec<_>>());
        let rows = |all| self.latest(all).iter().copied().map(row).collect();
        Report::Bans { total: bans.len() + mutes.len(), bans: rows(&bans), mutes: rows(&mutes) }
    }
}
