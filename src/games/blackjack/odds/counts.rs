use std::ops::RangeInclusive;

use crate::cards::Card;

/// What a card can be worth, with an ace as 1.
pub const POINTS: RangeInclusive<u8> = ACE..=TEN;
pub const ACE: u8 = 1;
pub const TEN: u8 = 10;

/// Where a card worth `points` belongs in an array of ten.
pub fn slot(points: u8) -> usize {
    (points - ACE) as usize
}

/// An array of ten, with what `of` gives for each value of card.
pub fn each_value<T>(mut of: impl FnMut(u8) -> T) -> [T; 10] {
    std::array::from_fn(|slot| of(ACE + slot as u8))
}

/// Some cards, in no order: how many there are of each value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    each: [u8; 10],
    size: u16,
}

impl Counts {
    /// From aces to ten-values.
    pub fn new(each: [u8; 10]) -> Self {
        Self { each, size: each.into_iter().map(u16::from).sum() }
    }

    /// Sorts by the number of tens, then of 9s, and so on.
    pub fn order(&self) -> u128 {
        let [a, b, c, d, e, f, g, h, i, j] = self.each;
        u128::from_le_bytes([a, b, c, d, e, f, g, h, i, j, 0, 0, 0, 0, 0, 0])
    }

    pub fn shoe(decks: u8) -> Self {
        Self::new(each_value(|points| decks * if points == TEN { 16 } else { 4 }))
    }

    pub fn count(&self, points: u8) -> u8 {
        self.each[slot(points)]
    }

    pub fn size(&self) -> u16 {
        self.size
    }

    /// What the cards add up to, with aces as 1.
    pub fn points(&self) -> u16 {
        POINTS.map(|points| u16::from(points) * u16::from(self.count(points))).sum()
    }

    /// The chance that a card drawn from these is worth `points`.
    pub fn chance(&self, points: u8) -> f64 {
        match self.count(points) {
            0 => 0.0,
            count => count as f64 / self.size as f64,
        }
    }

    pub fn holds(&self, other: &Self) -> bool {
        POINTS.into_iter().all(|points| self.count(points) >= other.count(points))
    }

    pub fn with(mut self, points: u8) -> Self {
        self.each[slot(points)] += 1;
        self.size += 1;
        self
    }

    pub fn with_cards(self, cards: &[Card]) -> Self {
        cards.iter().fold(self, |counts, card| counts.with(card.points()))
    }

    /// A count stops at zero. A refill from new decks can deal a hand more of a value than a
    /// fresh shoe holds, and that hand is then valued against a shoe with none of them left.
    pub fn without(mut self, points: u8) -> Self {
        if self.count(points) > 0 {
            self.each[slot(points)] -= 1;
            self.size -= 1;
        }
        self
    }

    pub fn less(mut self, other: Self) -> Self {
        let mut slot = 0;
        while slot < 10 {
            let (own, wanted) = (self.each[slot], other.each[slot]);
            let taken = if wanted < own { wanted } else { own };
            (self.each[slot], self.size) = (own - taken, self.size - taken as u16);
            slot += 1;
        }
        self
    }
}
