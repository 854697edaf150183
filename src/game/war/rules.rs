use crate::cards::{Card, Rank};
use crate::game::{OptionError, OptionValue, Setting, keywords};

keywords! {
    pub enum Aces {
        High = "high",
        Low = "low",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub aces: Aces,
}

impl Rules {
    pub const DEFAULT: Self = Self { aces: Aces::High };

    pub(super) fn strength(self, card: Card) -> u8 {
        match (card.rank(), self.aces) {
            (Rank::Ace, Aces::High) => Rank::King as u8 + 1,
            (rank, _) => rank as u8,
        }
    }

    /// Applies settings whose keys are among [`Self::options`].
    pub(in crate::game) fn change(&mut self, settings: &[Setting]) -> Result<(), OptionError> {
        for setting in settings {
            self.aces = setting.keyword()?;
        }
        Ok(())
    }

    pub(in crate::game) fn options(self) -> Vec<(&'static str, OptionValue)> {
        vec![("aces", OptionValue::Word(self.aces.word()))]
    }
}
