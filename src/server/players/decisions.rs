//! The decisions of a player's latest visit to a room, kept for `REVIEW`, and the deals that they
//! have misplayed, for `DRILL`.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use crate::engine::{Problem, Review, Seat};
use crate::games::{Notes, Odds, Rules};
use crate::protocol::RoomConfig;
use crate::records::RowId;
use crate::store::Store;
use crate::table::Deal;

/// The space for one player's notes, in moves.
const SPACE: usize = 256;

#[derive(Default)]
pub struct Decisions {
    visit: Mutex<Option<Box<Visit>>>,
    mistakes: Mutex<Vec<Problem>>,
    has_unsaved: AtomicBool,
}

struct Visit {
    room: Arc<RoomConfig>,
    notes: Notes,
}

/// Adds what `seat` did in a finished round. Without `odds`, it is graded later.
/// Returns the deals that were found to be misplayed.
pub fn note_round(
    notes: &mut Notes,
    deal: &Deal,
    seat: Seat,
    odds: Option<&Odds>,
    space: usize,
) -> Vec<Problem> {
    for made in deal.choices.iter().filter(|made| made.seat == seat) {
        notes.note(&made.position, &made.moves, made.action, space);
    }
    odds.map(|odds| notes.grade(odds, space)).unwrap_or_default()
}

impl Decisions {
    pub fn note(&self, room: &Arc<RoomConfig>, deal: &Deal, seat: Seat, odds: Option<&Odds>) {
        if room.settings.rules.for_odds().is_none() {
            return;
        }
        let mut visit = self.visit.lock();
        visit.take_if(|visit| !visit.is_to(room));
        let visit = visit.get_or_insert_with(|| {
            Box::new(Visit { room: Arc::clone(room), notes: room.settings.rules.notes() })
        });
        self.remember(&note_round(&mut visit.notes, deal, seat, odds, SPACE));
    }

    fn remember(&self, missed: &[Problem]) {
        if Problem::add_to(&mut self.mistakes.lock(), missed) {
            self.has_unsaved.store(true, Relaxed);
        }
    }

    pub fn mistakes(&self) -> Vec<Problem> {
        self.mistakes.lock().clone()
    }

    /// Puts those that were stored before any that have been made since.
    pub fn recall(&self, mut stored: Vec<Problem>) {
        let mistakes = &mut *self.mistakes.lock();
        Problem::add_to(&mut stored, mistakes);
        *mistakes = stored;
    }

    /// What cannot be stored now is tried again the next time.
    pub async fn save_mistakes(&self, row: RowId, store: &Store) {
        if self.has_unsaved.swap(false, Relaxed)
            && store.add_mistakes(row, self.mistakes()).await.is_err()
        {
            self.has_unsaved.store(true, Relaxed);
        }
    }

    pub fn clear(&self) {
        *self.visit.lock() = None;
    }

    /// The rules of the visit, unless there is none, or the player has moved on to `room_now`.
    pub fn rules(&self, room_now: Option<&Arc<RoomConfig>>) -> Option<Rules> {
        let visit = self.visit.lock();
        let visit = visit.as_ref().filter(|visit| room_now.is_none_or(|room| visit.is_to(room)))?;
        Some(visit.room.settings.rules)
    }

    /// `odds` are those of `rules`, which [`Self::rules`] gave.
    pub fn review(&self, rules: Rules, odds: &Odds) -> Option<Review> {
        let mut visit = self.visit.lock();
        let visit = visit.as_mut().filter(|visit| visit.room.settings.rules == rules)?;
        self.remember(&visit.notes.grade(odds, SPACE));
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
