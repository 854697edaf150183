//! A room's options, and how the words of a `JOIN` or of `--rules` choose them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::engine::{
    Chips, Economy, MatchRound, Name, OptionError, OptionValue, Seat, Seconds, Setting,
};
use crate::games::{Preset, Rules};

const ROOM_KEYS: [&str; 5] = ["seats", "players", "turn", "wait", "rounds"];
const CHIP_KEYS: [&str; 2] = ["stack", "rebuys"];

/// A room as its occupants know it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomConfig {
    #[serde(rename = "room")]
    pub name: Name,
    #[serde(rename = "rules")]
    pub settings: Settings,
    /// Whether play here changes lasting chips and scores.
    pub rated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub rules: Rules,
    pub seats: u8,
    /// How many ready players the first deal waits for.
    pub players: u8,
    /// The time for a decision, if there is a limit.
    pub turn: Option<Duration>,
    pub wait: Duration,
    /// The length of a match, if the room plays matches.
    pub rounds: Option<u32>,
    /// The starting chips, if they are not the usual ones.
    pub stack: Option<u32>,
    /// How often each player may rebuy, if there is a limit.
    pub rebuys: Option<u32>,
}

/// The game and options that someone named. What they left out is not their concern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomOptions {
    pub game: Option<Preset>,
    pub settings: Vec<Setting>,
    /// Empty if it was named with no word.
    pub password: Option<String>,
    /// Whether the room has to be new, or must not be.
    pub new: Option<bool>,
}

impl RoomOptions {
    /// Reads `[game] [key=value ...]`. A password goes on to the next option, spaces and all.
    pub fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self, OptionError> {
        let mut words = words.peekable();
        let game = words.next_if(|word| !word.contains('=')).map(str::parse).transpose()?;
        let mut options = Self { game, ..Self::default() };
        while let Some(setting) = words.next().map(str::parse::<Setting>).transpose()? {
            match setting.key.as_str() {
                "password" => {
                    // A game in the wrong place, or a space after the sign, is likelier a slip.
                    let goes_on =
                        |word: &&str| !word.contains('=') && word.parse::<Preset>().is_err();
                    let mut password = setting.value;
                    while !password.is_empty()
                        && let Some(word) = words.next_if(goes_on)
                    {
                        password.extend([" ", word]);
                    }
                    options.password = Some(password);
                }
                "new" => options.new = Some(setting.yes_or_no()?),
                _ => options.settings.push(setting),
            }
        }
        Ok(options)
    }

    pub fn names(&self, key: &str) -> bool {
        self.settings.iter().any(|setting| setting.key == key)
    }

    pub fn names_rules(&self) -> bool {
        self.game.is_some() || !self.settings.is_empty()
    }
}

impl Settings {
    pub fn preset(game: Preset) -> Self {
        let (rules, format) = (game.rules(), game.rules().format());
        Self {
            rules,
            seats: *format.seats.end(),
            players: format.players,
            turn: Some(Duration::from_secs(30)),
            wait: format.wait,
            rounds: None,
            stack: None,
            rebuys: None,
        }
    }

    /// The named game's preset, or else these settings, with the named options changed.
    pub fn for_options(&self, options: &RoomOptions) -> Result<Self, OptionError> {
        options.game.map_or_else(|| self.clone(), Self::preset).with(&options.settings)
    }

    /// These settings with some options changed.
    pub fn with(mut self, settings: &[Setting]) -> Result<Self, OptionError> {
        let chip_keys = CHIP_KEYS.into_iter().filter(|_| self.rules.game().has_chips());
        let own_keys: Vec<_> = ROOM_KEYS.into_iter().chain(chip_keys).collect();
        let (room, game): (Vec<_>, Vec<_>) =
            settings.iter().cloned().partition(|setting| own_keys.contains(&setting.key.as_str()));
        self.rules = self.rules.with(&game).map_err(|mut error| {
            if let OptionError::UnknownKey { valid, .. } = &mut error {
                valid.extend(own_keys.into_iter().chain(["password"]));
            }
            error
        })?;
        for setting in &room {
            match setting.key.as_str() {
                "seats" => self.seats = setting.number(self.rules.format().seats)?,
                "players" => self.players = setting.number(1..=Seat::MOST)?,
                "turn" => self.turn = Some(seconds(setting)?).filter(|time| !time.is_zero()),
                "wait" => self.wait = seconds(setting)?,
                "rounds" => self.rounds = limit(setting, 1..=1_000_000)?,
                "stack" => self.stack = limit(setting, 1..=1_000_000_000)?,
                _ => self.rebuys = limit(setting, 0..=1_000_000)?,
            }
        }
        if self.players > self.seats {
            return Err(OptionError::Conflict("players cannot be more than seats"));
        }
        if self.rules.format().least_stake > self.buy_in() {
            return Err(OptionError::Conflict("stack cannot be less than the least bet"));
        }
        Ok(self)
    }

    pub fn economy(&self) -> Economy {
        self.rules.format().economy
    }

    /// Whether play here comes to an end, with final standings.
    pub fn is_match(&self) -> bool {
        self.rounds.is_some() || self.economy() == Economy::Knockout
    }

    /// The next round's place in a match that has had `played`.
    pub fn match_round(&self, played: u32) -> Option<MatchRound> {
        Some(MatchRound { match_round: played + 1, match_rounds: self.rounds? })
    }

    pub fn rebuy_limit(&self) -> Option<u32> {
        self.rebuys.or((self.economy() == Economy::Knockout).then_some(0))
    }

    /// What everyone starts with, and what a rebuy restores.
    pub fn buy_in(&self) -> Chips {
        self.stack.map_or(Chips::BUY_IN, Chips::whole)
    }

    /// The options that bear on chips and results, as they would be typed. The rest set the pace.
    pub fn stakes(&self) -> String {
        let own = [("rounds", self.rounds), ("stack", self.stack), ("rebuys", self.rebuys)];
        let set = own.into_iter().filter_map(|(key, value)| Some(format!(" {key}={}", value?)));
        format!("{}{}", self.rules, set.collect::<String>())
    }

    /// What these settings have that `other` differs in, as in `decks=2`.
    pub fn difference(&self, other: &Self) -> Option<String> {
        if self.rules.game() != other.rules.game() {
            return Some(format!("the game {}", self.rules.game()));
        }
        let mut pairs = self.all_options().into_iter().zip(other.all_options());
        Some(match pairs.find(|(own, other)| own != other)?.0 {
            ("stack", _) => format!("stack={}", self.buy_in()),
            (key, OptionValue::Unset) => format!("no limit on {key}"),
            (key, value) => format!("{key}={value}"),
        })
    }

    /// An option as it would be typed.
    pub fn shown(&self, key: &str) -> Option<String> {
        Some(match self.all_options().into_iter().find(|(own, _)| *own == key)?.1 {
            OptionValue::Unset => format!("{key}=none"),
            value => format!("{key}={value}"),
        })
    }

    /// Every option that is set, with its value.
    pub fn options(&self) -> Vec<(&'static str, OptionValue)> {
        let mut options = self.all_options();
        options.retain(|(_, value)| *value != OptionValue::Unset);
        options
    }

    fn all_options(&self) -> Vec<(&'static str, OptionValue)> {
        let mut options = self.rules.options();
        options.extend([
            ("seats", OptionValue::Number(self.seats.into())),
            ("players", OptionValue::Number(self.players.into())),
            ("turn", OptionValue::Seconds(Seconds(self.turn.unwrap_or_default()))),
            ("wait", OptionValue::Seconds(Seconds(self.wait))),
            ("rounds", OptionValue::limit(self.rounds)),
            ("stack", OptionValue::limit(self.stack)),
            ("rebuys", OptionValue::limit(self.rebuys)),
        ]);
        options
    }
}

/// With no value, or `none`, the limit is lifted.
fn limit(setting: &Setting, range: RangeInclusive<u32>) -> Result<Option<u32>, OptionError> {
    let is_lifted = setting.value.is_empty() || setting.value.eq_ignore_ascii_case("none");
    (!is_lifted).then(|| setting.number(range)).transpose()
}

/// Whole milliseconds, rounded so that no positive time becomes "no limit".
fn seconds(setting: &Setting) -> Result<Duration, OptionError> {
    let seconds = setting.number(0.0..=3600.0_f64)?;
    let millis = ((seconds * 1000.0).round() as u64).max(u64::from(seconds > 0.0));
    Ok(Duration::from_millis(millis))
}

/// Reads `[game] [key=value ...]`, where the game is `classic` if none is named.
impl FromStr for Settings {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        Self::preset(Preset::default()).for_options(&RoomOptions::parse(text.split_whitespace())?)
    }
}

/// Writes the game and every option, as they would be typed.
impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rules.game())?;
        self.options().iter().try_for_each(|(key, value)| write!(f, " {key}={value}"))
    }
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let game = ("game", OptionValue::Word(self.rules.name()));
        serializer.collect_map([game].into_iter().chain(self.options()))
    }
}

/// Options that this version does not know are passed over.
impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = Value::deserialize(deserializer)?;
        let preset = Self::preset(Preset::deserialize(&fields["game"]).map_err(de::Error::custom)?);
        let settings = preset.all_options().into_iter().filter_map(|(key, _)| {
            let value = match fields.get(key)? {
                Value::Bool(flag) => OptionValue::Flag(*flag).to_string(),
                Value::String(word) => word.clone(),
                number => number.to_string(),
            };
            Some(Setting { key: key.to_owned(), value })
        });
        preset.with(&settings.collect::<Vec<_>>()).map_err(de::Error::custom)
    }
}
