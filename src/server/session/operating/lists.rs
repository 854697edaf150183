//! `WHO ALL` and `BANS`.

use std::time::SystemTime;

use super::Desk;
use crate::protocol::{Report, SanctionRow, network_text};
use crate::records::{Penalty, Sanction};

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
        let row = |sanction: &&Sanction| SanctionRow {
            player: sanction.name.clone(),
            address: sanction.network.map(network_text),
            until: sanction.term.until(),
            seconds_left: sanction.term.left(now).map(|left| left.as_secs()),
        };
        let [bans, mutes] = [Penalty::Ban, Penalty::Mute]
            .map(|penalty| rulings.in_force(penalty, now).collect::<Vec<_>>());
        let rows = |all| self.latest(all).iter().map(row).collect();
        Report::Bans { total: bans.len() + mutes.len(), bans: rows(&bans), mutes: rows(&mutes) }
    }
}
