//! Every hand that drawing can make, with the order of its cards forgotten.

use std::collections::HashMap;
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
        usize::from(self.0.get() - 1)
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

/// Hands that are not bust, each after all those that lead to it.
#[derive(Debug)]
pub struct Hands(Vec<Holding>);

impl Hands {
    /// All that a player can hold, however many decks there are.
    pub fn of_player(aces: Aces) -> Self {
        Self::grow(Total::default(), aces, |_| true)
    }

    /// All that `start` can become by drawing for as long as `draws` says so.
    pub fn grow(start: Total, aces: Aces, draws: impl Fn(Total) -> bool) -> Self {
        let holding = |drawn, total| Holding { drawn, total, next: [None; 10] };
        let mut hands = vec![holding(Counts::default(), start)];
        let mut ids = HashMap::new();
        let mut index = 0;
        while let Some(&Holding { drawn, total, .. }) = hands.get(index) {
            for points in POINTS.filter(|&p| draws(total) && !total.plus(p, aces).is_bust()) {
                let id = ids.entry(drawn.with(points)).or_insert_with_key(|&drawn| {
                    hands.push(holding(drawn, total.plus(points, aces)));
                    HandId::at(hands.len() - 1)
                });
                hands[index].next[slot(points)] = Some(*id);
            }
            index += 1;
        }
        hands.shrink_to_fit();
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
