//! The decisions of a player's latest visit to a room, kept for `REVIEW`.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::engine::{Review, Seat};
use crate::games::{Notes, Odds, Rules};
use crate::protocol::RoomConfig;
use crate::table::Deal;

/// The space for one player's notes, in moves.
const SPACE: usize = 256;

#[derive(Default)]
pub struct Decisions(Mutex<Option<Box<Visit>>>);

struct Visit {
    room: Arc<RoomConfig>,
    notes: Notes,
}

/// Adds what `seat` did in a finished round. Without `odds`, it is graded later.
pub fn note_round(notes: &mut Notes, deal: &Deal, seat: Seat, odds: Option<&Odds>, space: usize) {
    for made in deal.choices.iter().filter(|made| made.seat == seat) {
        notes.note(&made.position, &made.moves, made.action, space);
    }
    if let Some(odds) = odds {
        notes.grade(odds, space);
    }
}

impl Decisions {
    pub fn note(&self, room: &Arc<RoomConfig>, deal: &Deal, seat: Seat, odds: Option<&Odds>) {
        if room.settings.rules.for_odds().is_none() {
            return;
        }
        let mut visit = self.0.lock();
        visit.take_if(|visit| !visit.is_to(room));
        let visit = visit.get_or_insert_with(|| {
            Box::new(Visit { room: Arc::clone(room), notes: room.settings.rules.notes() })
        });
        note_round(&mut visit.notes, deal, seat, odds, SPACE);
    }

    pub fn clear(&self) {
        *self.0.lock() = None;
    }

    /// The rules of the visit, unless there is none, or the player has moved on to `room_now`.
    pub fn rules(&self, room_now: Option<&Arc<RoomConfig>>) -> Option<Rules> {
        let visit = self.0.lock();
        let visit = visit.as_ref().filter(|visit| room_now.is_none_or(|room| visit.is_to(room)))?;
        Some(visit.room.settings.rules)
    }

    /// `odds` are those of `rules`, which [`Self::rules`] gave.
    pub fn review(&self, rules: Rules, odds: &Odds) -> Option<Review> {
        let mut visit = self.0.lock();
        let visit = visit.as_mut().filter(|visit| visit.room.settings.rules == rules)?;
        visit.notes.grade(odds, SPACE);
        Some(visit.notes.review())
    }
}

impl Visit {
    /// A room that closed behind the player and was opened again is still the same.
    fn is_to(&self, room: &Arc<RoomConfig>) -> bool {
        Arc::ptr_eq(&self.room, room)
            || (self.room.name == room.name && self.room.settings.rules == room.settings.rules)
    }
}
