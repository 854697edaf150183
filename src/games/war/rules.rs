use crate::cards::{Card, Rank};
use crate::engine::{
    Entry, Format, OptionError, OptionValue, Options, Phrases, Setting, Summary, keywords,
};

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

impl Options for Rules {
    const PRESETS: &[Self] = &[Self::DEFAULT];

    fn name(&self) -> &'static str {
        "war"
    }

    fn options(&self) -> Vec<(&'static str, OptionValue)> {
        vec![
            ("aces", OptionValue::Word(self.aces.word())),
            ("battles", OptionValue::limit(self.battles)),
        ]
    }

    fn change(&mut self, settings: &[Setting]) -> Result<(), OptionError> {
        for setting in settings {
            match setting.key.as_str() {
                "aces" => self.aces = setting.keyword()?,
                _ => self.battles = setting.limit()?,
            }
        }
        Ok(())
    }

    fn format(&self) -> Format {
        let phrases = &Phrases {
            round: "game",
            moved: Some("flipped"),
            lacking: Some("Waiting for an opponent. Type DEAL to play the dealer instead."),
            summary: Summary::Versus,
            ..Phrases::USUAL
        };
        Format { seats: 2..=2, players: 2, entry: Entry::Awaited, phrases, ..Format::PLAIN }
    }
}
