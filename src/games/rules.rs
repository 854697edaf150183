//! Choosing a game and its options by name.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use derive_more::Display;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::any::{Rules, presets};
use crate::engine::page::series;
use crate::engine::{OptionError, Setting};

static PRESETS: LazyLock<Vec<Rules>> = LazyLock::new(presets);

/// A game under its usual options, such as `casino`. Scores are kept for each.
/// The default is the first in the list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display("{}", self.word())]
pub struct Preset(u8);

impl Preset {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..PRESETS.len() as u8).map(Self)
    }

    pub fn rules(self) -> Rules {
        PRESETS[usize::from(self.0)]
    }

    pub fn word(self) -> &'static str {
        self.rules().name()
    }

    pub fn has_chips(self) -> bool {
        self.rules().format().economy.has_chips()
    }

    /// Chips that can be handed over are never rated.
    pub fn can_be_rated(self) -> bool {
        !self.rules().format().economy.is_zero_sum()
    }
}

impl FromStr for Preset {
    type Err = OptionError;

    fn from_str(word: &str) -> Result<Self, OptionError> {
        let names = |preset: &Self| [preset.word()].into_iter().chain(preset.rules().alias());
        Self::all()
            .find(|preset| names(preset).any(|name| name.eq_ignore_ascii_case(word)))
            .ok_or_else(|| OptionError::UnknownGame {
                typed: word.to_owned(),
                games: series(Self::all(), "and"),
            })
    }
}

impl Serialize for Preset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl<'de> Deserialize<'de> for Preset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl Rules {
    /// The preset that these rules started from.
    pub fn game(&self) -> Preset {
        let index = PRESETS.iter().position(|preset| preset.name() == self.name());
        Preset(index.expect("rules start from a preset") as u8)
    }

    /// These rules with some options changed.
    pub fn with(mut self, settings: &[Setting]) -> Result<Self, OptionError> {
        let valid: Vec<_> = self.options().into_iter().map(|(key, _)| key).collect();
        match settings.iter().find(|setting| !valid.contains(&setting.key.as_str())) {
            Some(Setting { key, .. }) => {
                Err(OptionError::UnknownKey { game: self.name(), key: key.clone(), valid })
            }
            None => self.change(settings).map(|()| self),
        }
    }
}

/// Reads `GAME key=value ...`.
impl FromStr for Rules {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let mut words = text.split_whitespace();
        let game: Preset = words.next().unwrap_or_default().parse()?;
        game.rules().with(&words.map(str::parse).collect::<Result<Vec<_>, _>>()?)
    }
}

/// Writes the game and the options that differ from its preset.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.game())?;
        let preset = self.game().rules().options();
        let mut changed = self.options().into_iter().filter(|option| !preset.contains(option));
        changed.try_for_each(|(key, value)| write!(f, " {key}={value}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(text: &str) -> Rules {
        text.parse().unwrap()
    }

    fn refusal(text: &str) -> String {
        text.parse::<Rules>().unwrap_err().to_string()
    }

    #[test]
    fn the_casino_reshuffles_at_a_quarter_of_whatever_shoe_it_has() {
        for (text, least) in [
            ("casino", 78),
            ("casino decks=1", 13),
            ("casino reshuffle=30 decks=1", 30),
            ("classic decks=4", 20),
        ] {
            assert!(
                matches!(rules(text), Rules::Blackjack(own) if own.least_cards() == least),
                "{text}"
            );
        }
    }

    #[test]
    fn naming_a_presets_own_value_changes_nothing() {
        assert_eq!(rules("CASINO Decks=6 reshuffle=78 das=YES"), rules("casino"));
    }

    #[test]
    fn rules_print_as_they_are_typed() {
        for text in
            ["simple", "casino soft17=hit pays=6:5", "war aces=low", "classic reshuffle=always"]
        {
            assert_eq!(rules(text).to_string(), text);
        }
    }

    #[test]
    fn a_refusal_names_what_is_valid() {
        assert_eq!(refusal("classic decks=9"), "decks takes a number from 1 to 8");
        assert_eq!(refusal("casino pays=2:1"), "pays takes one of: 3:2, 6:5, 1:1");
        assert_eq!(
            refusal("war decks=2"),
            "war has no option \"decks\". Its options are aces, battles"
        );
        assert!(refusal("casino aces=11").starts_with("casino has no option \"aces\""));
        assert!(refusal("classic das=no").starts_with("classic has no option \"das\""));
        assert_eq!(refusal("casino min=50 max=20"), "min cannot be more than max");
    }
}
