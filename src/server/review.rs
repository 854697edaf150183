//! The decisions of a player's latest visit to a blackjack room, kept for `REVIEW`.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::game::Seat;
use crate::games::blackjack::review::{Grader, Played, Review};
use crate::games::{Odds, Position, Rules};
use crate::protocol::RoomConfig;
use crate::table::Deal;

const KINDS_OF_MISTAKE: usize = 100;
/// How many decisions wait for odds that nobody has asked for yet. The oldest give way.
const UNGRADED: usize = 400;

#[derive(Default)]
pub struct Decisions(Mutex<Option<Box<Visit>>>);

struct Visit {
    room: Arc<RoomConfig>,
    grader: Grader<KINDS_OF_MISTAKE>,
    ungraded: VecDeque<Played>,
}

/// The moves that `seat` made in a round of blackjack. In another game there are none.
pub fn played(rules: Rules, deal: &Deal, seat: Seat) -> impl Iterator<Item = Played> {
    deal.choices.iter().filter(move |made| made.seat == seat).filter_map(move |made| {
        let (Rules::Blackjack(rules), Position::Blackjack(position)) = (rules, &made.position)
        else {
            return None;
        };
        Played::new(&rules, position, &made.moves, made.action)
    })
}

impl Decisions {
    /// Takes in a finished round. Without `odds`, its moves are graded later.
    pub fn note(&self, room: &Arc<RoomConfig>, deal: &Deal, seat: Seat, odds: Option<&Odds>) {
        let mut played = played(room.settings.rules, deal, seat).peekable();
        if played.peek().is_none() {
            return;
        }
        let mut visit = self.0.lock();
        visit.take_if(|visit| !visit.is_to(room));
        let visit = visit.get_or_insert_with(|| {
            let (grader, ungraded) = Default::default();
            Box::new(Visit { room: Arc::clone(room), grader, ungraded })
        });
        if let Some(Odds::Blackjack(odds)) = odds {
            let waiting = std::mem::take(&mut visit.ungraded);
            return waiting.into_iter().chain(played).for_each(|one| visit.grader.grade(one, odds));
        }
        for one in played {
            if visit.ungraded.len() == UNGRADED {
                visit.ungraded.pop_front();
            }
            visit.ungraded.push_back(one);
        }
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
        let Odds::Blackjack(odds) = odds else { return None };
        std::mem::take(&mut visit.ungraded)
            .into_iter()
            .for_each(|one| visit.grader.grade(one, odds));
        Some(visit.grader.review())
    }
}

impl Visit {
    /// A room that closed behind the player and was opened again is still the same.
    fn is_to(&self, room: &Arc<RoomConfig>) -> bool {
        Arc::ptr_eq(&self.room, room)
            || (self.room.name == room.name && self.room.settings.rules == room.settings.rules)
    }
}
