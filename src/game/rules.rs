use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde_json::Value;

use super::{Chips, OptionError, OptionValue, Seat, Setting, blackjack, keywords, war};

keywords! {
    /// A named preset of rules. Scores are kept for each.
    pub enum Preset {
        Classic = "classic",
        Simple = "simple",
        Casino = "casino",
        War = "war",
    }
}

impl Preset {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }

    pub fn named(word: &str) -> Result<Self, OptionError> {
        word.parse().map_err(|_| OptionError::UnknownGame(word.to_owned()))
    }

    pub fn rules(self) -> Rules {
        match self {
            Self::Classic => Rules::Blackjack(blackjack::Rules::CLASSIC),
            Self::Simple => Rules::Blackjack(blackjack::Rules::SIMPLE),
            Self::Casino => Rules::Blackjack(blackjack::Rules::CASINO),
            Self::War => Rules::War(war::Rules::DEFAULT),
        }
    }

    pub fn has_chips(self) -> bool {
        self.rules().bets().is_some()
    }
}

/// A game with its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Blackjack(blackjack::Rules),
    War(war::Rules),
}

impl Rules {
    pub fn game(&self) -> Preset {
        match self {
            Self::Blackjack(rules) => rules.game,
            Self::War(_) => Preset::War,
        }
    }

    /// These rules with some options changed.
    pub fn with(mut self, settings: &[Setting]) -> Result<Self, OptionError> {
        if let Some(Setting { key, .. }) = settings.iter().find(|s| !self.has_option(&s.key)) {
            let valid = self.options().into_iter().map(|(key, _)| key).collect();
            return Err(OptionError::UnknownKey {
                game: self.game().word(),
                key: key.clone(),
                valid,
            });
        }
        match &mut self {
            Self::Blackjack(rules) => rules.change(settings)?,
            Self::War(rules) => rules.change(settings)?,
        }
        Ok(self)
    }

    /// Reads the `rules` of a JSON message. `None` for rules that this version does not know.
    pub fn from_json(rules: &Value) -> Option<Self> {
        let preset = Preset::named(rules["game"].as_str()?).ok()?.rules();
        let settings = preset.options().into_iter().map(|(key, _)| {
            let value = match &rules[key] {
                Value::Bool(flag) => OptionValue::Flag(*flag).to_string(),
                Value::String(word) => word.clone(),
                number => number.to_string(),
            };
            Setting { key: key.to_owned(), value }
        });
        preset.with(&settings.collect::<Vec<_>>()).ok()
    }

    /// Every option of this game, with its value.
    pub fn options(&self) -> Vec<(&'static str, OptionValue)> {
        match self {
            Self::Blackjack(rules) => rules.options(),
            Self::War(rules) => rules.options(),
        }
    }

    fn has_option(&self, key: &str) -> bool {
        self.options().iter().any(|(known, _)| *known == key)
    }

    pub fn blackjack(&self) -> Option<&blackjack::Rules> {
        match self {
            Self::Blackjack(rules) => Some(rules),
            Self::War(_) => None,
        }
    }

    /// The smallest and largest bet, in a game with chips.
    pub fn bets(&self) -> Option<RangeInclusive<Chips>> {
        self.blackjack().filter(|rules| rules.is_casino()).map(|rules| rules.min..=rules.max)
    }

    pub fn decks(&self) -> u8 {
        self.blackjack().map_or(1, |rules| rules.decks)
    }

    /// A round starts from a new shoe if fewer cards than this remain.
    pub fn least_cards(&self) -> usize {
        self.blackjack().map_or(usize::MAX, blackjack::Rules::least_cards)
    }

    /// Whether players face each other. A lone player then faces the dealer.
    pub fn is_duel(&self) -> bool {
        matches!(self, Self::War(_))
    }

    /// How many seats a table for this game may have.
    pub fn seats(&self) -> RangeInclusive<u8> {
        if self.is_duel() { 2..=2 } else { 1..=Seat::MOST }
    }
}

/// Reads `GAME key=value ...`.
impl FromStr for Rules {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let mut words = text.split_whitespace();
        let game = Preset::named(words.next().unwrap_or_default())?;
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
        assert_eq!(rules("casino").least_cards(), 78);
        assert_eq!(rules("casino decks=1").least_cards(), 13);
        assert_eq!(rules("casino reshuffle=30 decks=1").least_cards(), 30);
        assert_eq!(rules("classic decks=4").least_cards(), 20);
    }

    #[test]
    fn naming_a_presets_own_value_changes_nothing() {
        assert_eq!(rules("CASINO Decks=6 reshuffle=78 das=YES"), Preset::Casino.rules());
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
        assert_eq!(refusal("war decks=2"), "war has no option \"decks\". Its options are aces");
        assert!(refusal("casino aces=11").starts_with("casino has no option \"aces\""));
        assert!(refusal("classic das=no").starts_with("classic has no option \"das\""));
        assert_eq!(refusal("casino min=50 max=20"), "min cannot be more than max");
    }
}
