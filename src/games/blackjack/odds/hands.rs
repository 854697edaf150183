//! Every hand that drawing can make, with the order of its cards forgotten.

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::ops::Index;

use super::counts::{Counts, POINTS, slot};
use crate::cards::Card;
use crate::games::blackjack::{Aces, Total};

/// A hand's place among its [`Hands`]. It counts from 1, so that an `Option` of it is no bigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandId(NonZeroU16);

impl HandId {
    /// The hand that has drawn nothing yet.
    pub const START: Self = Self(NonZeroU16::MIN);

    fn at(index: usize) -> Self {
        Self(NonZeroU16::MIN.saturating_add(index as u16))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Debug)]
pub struct Holding {
    pub drawn: Counts,
    pub total: Total,
    next: [Option<HandId>; 10],
}

impl Holding {
    /// The hand that one more card makes, or `None` if that busts or this hand does not draw.
    pub fn after(&self, points: u8) -> Option<HandId> {
        self.next[slot(points)]
    }
}

/// Hands that are not bust, by [`Counts::order`], so that each is after all those that lead to it.
#[derive(Debug)]
pub struct Hands(Vec<Holding>);

impl Hands {
    /// All that a player can hold, however many decks there are.
    pub fn of_player(aces: Aces) -> Self {
        Self::grow(Total::default(), aces, |_| true)
    }

    /// All that `start` can become by drawing for as long as `draws` says so.
    pub fn grow(start: Total, aces: Aces, draws: impl Fn(Total) -> bool) -> Self {
        let mut hands = Vec::new();
        let mut to_come = BTreeMap::from([(0, (Counts::default(), start, Vec::new()))]);
        while let Some((_, (drawn, total, ways))) = to_come.pop_first() {
            let id = HandId::at(hands.len());
            hands.push(Holding { drawn, total, next: [None; 10] });
            for (from, points) in ways {
                hands[HandId::index(from)].next[slot(points)] = Some(id);
            }
            for points in POINTS.filter(|&p| draws(total) && !total.plus(p, aces).is_bust()) {
                let next = to_come.entry(drawn.with(points).order());
                let new = || (drawn.with(points), total.plus(points, aces), Vec::new());
                next.or_insert_with(new).2.push((id, points));
            }
        }
        Self(hands)
    }

    /// The hand that `cards` make, unless it is bust.
    pub fn find(&self, cards: &[Card]) -> Option<HandId> {
        cards.iter().try_fold(HandId::START, |id, card| self[id].after(card.points()))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (HandId, &Holding)> {
        self.0.iter().enumerate().map(|(index, holding)| (HandId::at(index), holding))
    }
}

impl Index<HandId> for Hands {
    type Output = Holding;

    fn index(&self, id: HandId) -> &Holding {
        &self.0[id.index()]
    }
}
