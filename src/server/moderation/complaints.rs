//! What players have reported to the operators. It is kept only in memory.

use std::collections::VecDeque;

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::engine::Name;
use crate::protocol::Complaint;
use crate::server::connection::admission::Origin;
use crate::server::limits;
use crate::server::sharing::oldest_of_greediest;

/// Oldest first.
#[derive(Default)]
pub struct Complaints(Mutex<VecDeque<(Option<Origin>, Instant, Complaint)>>);

impl Complaints {
    /// In place of any that the same player has made of the same one.
    pub fn add(&self, origin: Option<Origin>, new: Complaint) {
        let all = &mut *self.0.lock();
        all.retain(|(.., old)| (&old.by, &old.player) != (&new.by, &new.player));
        all.push_back((origin, Instant::now(), new));
        if all.len() > limits::REPORTS {
            all.remove(oldest_of_greediest(all.iter().map(|(origin, ..)| *origin)));
        }
    }

    pub fn all(&self) -> Vec<Complaint> {
        let aged = |(_, made, complaint): &(_, Instant, Complaint)| Complaint {
            seconds_ago: made.elapsed().as_secs(),
            ..complaint.clone()
        };
        self.0.lock().iter().map(aged).collect()
    }

    /// Those by a player who is deleted, and those about them.
    pub fn forget(&self, name: &Name) {
        self.0.lock().retain(|(.., complaint)| complaint.by != *name && complaint.player != *name);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_flood_of_reports_pushes_out_only_its_own() {
        let complaints = Complaints::default();
        let report = |last, by: &str| {
            let (by, player) = (Name::trusted(by), Name::trusted("troll"));
            let (room, reason, said, seconds_ago) = Default::default();
            let complaint = Complaint { by, player, room, reason, said, seconds_ago };
            complaints.add(Origin::of([192, 0, 2, last].into()), complaint);
        };
        report(1, "ann");
        report(1, "ann");
        (0..500).for_each(|number| report(2, &format!("puppet{number}")));
        let all = complaints.all();
        assert_eq!((all.len(), all[0].by.as_str(), all[1].by.as_str()), (100, "ann", "puppet401"));
    }
}
