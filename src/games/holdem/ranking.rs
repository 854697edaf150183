//! What a hand is worth, and what it is called.

use std::cmp::Reverse;
use std::fmt;

use rs_poker::core::{self as evaluator, SevenCardAccum};
use serde::{Deserialize, Serialize};

use crate::cards::{Card, Rank};
use crate::engine::keywords;

/// The greater wins, and equals split.
pub type Strength = evaluator::Rank;

/// Up to seven cards, none twice. Adding to a copy is cheaper than starting again.
#[derive(Clone, Copy, Default)]
pub struct Holding(SevenCardAccum);

impl Holding {
    pub fn of(cards: &[Card]) -> Self {
        Self::default().with(cards)
    }

    pub fn with(mut self, cards: &[Card]) -> Self {
        for &card in cards {
            self.0.add(evaluator::Card::new(height(card).into(), (card.suit() as u8).into()));
        }
        self
    }

    /// There must be at least five cards.
    pub fn strength(self) -> Strength {
        self.0.rank()
    }
}

/// From 0 for a two to 12 for an ace.
fn height(card: Card) -> u8 {
    if card.is_ace() { 12 } else { card.number() - 2 }
}

keywords! {
    pub enum Category {
        HighCard = "high_card",
        Pair = "pair",
        TwoPair = "two_pair",
        ThreeOfAKind = "three_of_a_kind",
        Straight = "straight",
        Flush = "flush",
        FullHouse = "full_house",
        FourOfAKind = "four_of_a_kind",
        StraightFlush = "straight_flush",
    }
}

impl From<Strength> for Category {
    fn from(strength: Strength) -> Self {
        Self::ALL[strength.category() as usize]
    }
}

/// The five cards that count, the most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub rank: Category,
    #[serde(rename = "best")]
    pub cards: [Card; 5],
}

impl Best {
    /// `None` before the flop.
    pub fn of(hole: &[Card], board: &[Card]) -> Option<Self> {
        let mut cards = [hole, board].concat();
        let strength = (5..=7).contains(&cards.len()).then(|| Holding::of(&cards).strength())?;
        while cards.len() > 5 {
            let without = |skip: usize| Holding::of(&cards[..skip]).with(&cards[skip + 1..]);
            let idle = (0..cards.len()).find(|&index| without(index).strength() == strength)?;
            cards.remove(idle);
        }
        let (rank, unsorted) = (Category::from(strength), <[Card; 5]>::try_from(cards).ok()?);
        let count = |rank: Rank| unsorted.iter().filter(|card| card.rank() == rank).count();
        let mut cards = unsorted;
        cards.sort_by_key(|&card| Reverse((count(card.rank()), height(card), card)));
        let is_straight = matches!(rank, Category::Straight | Category::StraightFlush);
        if is_straight && cards[1].rank() == Rank::Five && cards[0].is_ace() {
            cards.rotate_left(1);
        }
        Some(Self { rank, cards })
    }
}

/// `two pair, aces and sixes`.
impl fmt::Display for Best {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [top, _, third, fourth, _] = self.cards;
        match self.rank {
            Category::HighCard => write!(f, "{} high", one(top)),
            Category::Pair => write!(f, "a pair of {}", many(top)),
            Category::TwoPair => write!(f, "two pair, {} and {}", many(top), many(third)),
            Category::ThreeOfAKind => write!(f, "three {}", many(top)),
            Category::Straight => write!(f, "a straight, {} high", one(top)),
            Category::Flush => write!(f, "a flush, {} high", one(top)),
            Category::FullHouse => write!(f, "a full house, {} over {}", many(top), many(fourth)),
            Category::FourOfAKind => write!(f, "four {}", many(top)),
            Category::StraightFlush if top.is_ace() => f.write_str("a royal flush"),
            Category::StraightFlush => write!(f, "a straight flush, {} high", one(top)),
        }
    }
}

/// What a player has so far, on any street.
pub fn name(hole: &[Card], board: &[Card]) -> String {
    match (Best::of(hole, board), hole) {
        (Some(best), _) => best.to_string(),
        (None, &[a, b]) if a.rank() == b.rank() => format!("a pair of {}", many(a)),
        (None, &[a, b]) => format!("{} high", one(if height(a) > height(b) { a } else { b })),
        (None, _) => String::new(),
    }
}

fn one(card: Card) -> &'static str {
    const NAMES: [&str; 13] = [
        "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
        "king", "ace",
    ];
    NAMES[usize::from(height(card))]
}

fn many(card: Card) -> String {
    [one(card), if card.rank() == Rank::Six { "es" } else { "s" }].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cards;

    #[test]
    fn the_best_five_of_seven_are_named_and_put_in_order() {
        for (seven, five, called) in [
            ("2C AH 9D JS 7H 4C 3D", "AH JS 9D 7H 4C", "ace high"),
            ("6C 6H 9D JS 7H 4C 3D", "6C 6H JS 9D 7H", "a pair of sixes"),
            ("3C 3H AD AS 6H 6C QD", "AS AD 6C 6H QD", "two pair, aces and sixes"),
            ("JC JH JD AS 6H 2C QD", "JD JC JH AS QD", "three jacks"),
            ("AC 5H 2D 3S 4H 9C KD", "5H 4H 3S 2D AC", "a straight, five high"),
            ("AC 5H 2D 3S 4H 6C KD", "6C 5H 4H 3S 2D", "a straight, six high"),
            ("AH 5H 2H 3H 9H 4C KH", "AH KH 9H 5H 3H", "a flush, ace high"),
            ("2C 2H 2D KS KH 9C 9D", "2D 2C 2H KS KH", "a full house, twos over kings"),
            ("9C 9H 9D 9S 2H 2C TD", "9S 9D 9C 9H TD", "four nines"),
            ("AH 5H 2H 3H 4H 6C KH", "5H 4H 3H 2H AH", "a straight flush, five high"),
            ("AS KS QS JS TS 9S AH", "AS KS QS JS TS", "a royal flush"),
        ] {
            let best = Best::of(&cards(seven), &[]).unwrap();
            assert_eq!((best.cards.to_vec(), best.to_string().as_str()), (cards(five), called));
        }
        assert_eq!(
            [name(&cards("KH AC"), &[]), name(&cards("8H 8C"), &[])].join(", "),
            "ace high, a pair of eights"
        );
    }

    fn count(holding: Holding, from: &[Card], more: usize, counts: &mut [u32; 9]) {
        for (index, &card) in from.iter().enumerate() {
            let holding = holding.with(&[card]);
            match more {
                1 => counts[Category::from(holding.strength()) as usize] += 1,
                _ => count(holding, &from[index + 1..], more - 1, counts),
            }
        }
    }

    fn counts_of_hands(size: usize) -> [u32; 9] {
        let mut counts = [0; 9];
        count(Holding::default(), &Card::in_order(52), size, &mut counts);
        counts
    }

    #[test]
    fn five_card_hands_come_in_the_known_numbers() {
        let known = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40];
        assert_eq!(counts_of_hands(5), known);
    }

    #[test]
    #[ignore = "ranks 133,784,560 hands"]
    fn seven_card_hands_come_in_the_known_numbers() {
        let known = [
            23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184,
            224_848, 41_584,
        ];
        assert_eq!(counts_of_hands(7), known);
    }
}
