use crate::cards::{Card, Rank, Suit};
use crate::engine::keywords;

keywords! {
    pub enum Aces {
        /// 1 or 11, whichever is better.
        Soft = "soft",
        Eleven = "11",
        One = "1",
    }
}

/// Twenty aces counted as 1, and then any card.
const MOST_CARDS: usize = 21;

/// What some cards add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Total {
    pub points: u8,
    /// An ace counts 11, and would fall back to 1 rather than bust the hand.
    pub soft: bool,
}

impl Total {
    /// The total with one more card, worth `points` (1 for an ace).
    pub fn plus(self, points: u8, aces: Aces) -> Self {
        let Self { points: before, soft } = self;
        let (sum, soft) = match (points, aces) {
            (1, Aces::Eleven) => (before + 11, false),
            (1, Aces::Soft) if before <= 10 => (before + 11, true),
            _ => (before + points, soft),
        };
        if sum > 21 && soft {
            Self { points: sum - 10, soft: false }
        } else {
            Self { points: sum, soft }
        }
    }

    pub fn is_bust(self) -> bool {
        self.points > 21
    }
}

/// Face-up cards and their total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand {
    cards: [Card; MOST_CARDS],
    len: u8,
    total: Total,
}

impl Hand {
    pub fn of(cards: &[Card], aces: Aces) -> Self {
        let mut hand = Self::default();
        cards.iter().take(MOST_CARDS).for_each(|&card| hand.push(card, aces));
        hand
    }

    /// Adds a card to a hand that is under 21.
    pub fn push(&mut self, card: Card, aces: Aces) {
        self.cards[usize::from(self.len)] = card;
        self.len += 1;
        self.total = self.total_with(card, aces);
    }

    pub fn total_with(&self, card: Card, aces: Aces) -> Total {
        self.total.plus(card.points(), aces)
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards[..usize::from(self.len)]
    }

    pub fn size(&self) -> u8 {
        self.len
    }

    pub fn total(&self) -> Total {
        self.total
    }

    /// The first card of a hand that has one.
    pub fn first(&self) -> Card {
        self.cards[0]
    }

    /// The newest card of a hand that has one.
    pub fn last(&self) -> Card {
        self.cards[usize::from(self.len.saturating_sub(1))]
    }

    /// Two cards of the same value, so any two tens.
    pub fn is_pair(&self) -> bool {
        self.len == 2 && self.cards[0].points() == self.cards[1].points()
    }

    pub fn is_two_card_21(&self) -> bool {
        self.total().points == 21 && self.len == 2
    }
}

impl Default for Hand {
    fn default() -> Self {
        let unused = Card::new(Rank::Ace, Suit::Hearts);
        Self { cards: [unused; MOST_CARDS], len: 0, total: Total::default() }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{cards, seeded};

    fn total(codes: &str, aces: Aces) -> (u8, bool) {
        let Total { points, soft } = Hand::of(&cards(codes), aces).total();
        (points, soft)
    }

    #[test]
    fn aces_count_as_the_rules_say() {
        assert_eq!(total("AH AS JD 7C", Aces::Soft), (19, false));
        assert_eq!(total("AH 9S 5D", Aces::Soft), (15, false));
        assert_eq!(total("5H AS AD", Aces::Soft), (17, true));
        assert_eq!(total("5H AS AD 5C", Aces::Soft), (12, false));
        assert_eq!(total("AH AS", Aces::Eleven), (22, false));
        assert_eq!(total("AH KS", Aces::One), (11, false));
    }

    #[test]
    fn the_longest_hand_fits() {
        assert_eq!(total(&"AH ".repeat(21), Aces::One), (21, false));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_soft_total_is_the_best_of_all_ways_to_count_the_aces(
            ranks in prop::collection::vec(prop_oneof![Just(0), 0..13usize], 1..9),
        ) {
            let cards: Vec<_> = ranks.iter().map(|&r| Card::new(Rank::ALL[r], Suit::Clubs)).collect();
            let lowest: u8 = ranks.iter().map(|&r| (r as u8 + 1).min(10)).sum();
            let aces = ranks.iter().filter(|&&r| r == 0).count() as u8;
            let best = (0..=aces).map(|high| lowest + 10 * high).filter(|&t| t <= 21).max();
            let points = best.unwrap_or(lowest);
            prop_assert_eq!(Hand::of(&cards, Aces::Soft).total(), Total { points, soft: points != lowest });
            prop_assert_eq!(Hand::of(&cards, Aces::One).total().points, lowest);
            prop_assert_eq!(Hand::of(&cards, Aces::Eleven).total().points, lowest + 10 * aces);
        }
    }
}
