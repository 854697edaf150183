use crate::cards::{Card, Rank};
use crate::engine::keywords;

keywords! {
    pub enum Aces {
        High = "high",
        Low = "low",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub aces: Aces,
    /// After this many, the larger pile wins.
    pub battles: Option<u32>,
}

impl Rules {
    pub const DEFAULT: Self = Self { aces: Aces::High, battles: None };

    pub(super) fn strength(self, card: Card) -> u8 {
        match (card.rank(), self.aces) {
            (Rank::Ace, Aces::High) => Rank::King as u8 + 1,
            (rank, _) => rank as u8,
        }
    }
}
