use std::ops::RangeInclusive;

use crate::cards::Card;

/// What a card can be worth, with an ace as 1.
pub const POINTS: RangeInclusive<u8> = ACE..=TEN;
pub const ACE: u8 = 1;
pub const TEN: u8 = 10;

/// Where a card worth `points` belongs in an array of ten.
pub fn slot(points: u8) -> usize {
    usize::from(points - ACE)
}

/// An array of ten, with what `of` gives for each value of card.
pub fn each_value<T>(mut of: impl FnMut(u8) -> T) -> [T; 10] {
    std::array::from_fn(|slot| of(ACE + slot as u8))
}

/// Some cards, in no order: how many there are of each value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counts([u8; 10]);

impl Counts {
    pub fn shoe(decks: u8) -> Self {
        Self::of_cards(&Card::in_order(52 * usize::from(decks)))
    }

    pub fn of_cards(cards: &[Card]) -> Self {
        cards.iter().fold(Self::default(), |counts, card| counts.with(card.points()))
    }

    pub fn count(self, points: u8) -> u8 {
        self.0[slot(points)]
    }

    pub fn size(self) -> u16 {
        self.0.into_iter().map(u16::from).sum()
    }

    /// The chance that a card drawn from these is worth `points`.
    pub fn chance(self, points: u8) -> f64 {
        f64::from(self.count(points)) / f64::from(self.size())
    }

    pub fn with(mut self, points: u8) -> Self {
        self.0[slot(points)] += 1;
        self
    }

    pub fn without(self, points: u8) -> Self {
        self.less(Self::default().with(points))
    }

    /// A count stops at zero. A refill from new decks can deal a hand more of a value than a
    /// fresh shoe holds, and that hand is then valued against a shoe with none of them left.
    pub fn less(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i].saturating_sub(other.0[i])))
    }
}
