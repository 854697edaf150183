//! A room's options, and how the words of a `JOIN` or of `--rules` choose them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::engine::{Name, OptionError, OptionValue, Seat, Seconds, Setting};
use crate::games::{Preset, Rules};

const ROOM_KEYS: [&str; 6] = ["seats", "players", "turn", "wait", "rounds", "password"];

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
    password: Option<Password>,
}

/// Only the hash is kept, so nothing can echo a password.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Password([u8; 32]);

impl Password {
    fn new(word: &str) -> Self {
        Self(Sha256::digest(word).into())
    }
}

/// The game and options that someone named. What they left out is not their concern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomOptions {
    pub game: Option<Preset>,
    pub settings: Vec<Setting>,
}

impl RoomOptions {
    /// Reads `[game] [key=value ...]`.
    pub fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self, OptionError> {
        let mut words = words.peekable();
        let game = words.next_if(|word| !word.contains('=')).map(str::parse).transpose()?;
        Ok(Self { game, settings: words.map(str::parse).collect::<Result<_, _>>()? })
    }

    pub fn names(&self, key: &str) -> bool {
        self.settings.iter().any(|setting| setting.key == key)
    }

    pub fn password(&self) -> Option<&str> {
        self.settings.iter().rfind(|setting| setting.key == "password").map(|s| s.value.as_str())
    }
}

impl Settings {
    pub fn preset(game: Preset) -> Self {
        let rules = game.rules();
        Self {
            rules,
            seats: *seats(rules).end(),
            players: if rules.format().is_duel { 2 } else { 1 },
            turn: Some(Duration::from_secs(30)),
            wait: Duration::from_secs(10),
            rounds: None,
            password: None,
        }
    }

    /// The named game's preset, or else these settings, with the named options changed.
    pub fn for_options(&self, options: &RoomOptions) -> Result<Self, OptionError> {
        options.game.map_or_else(|| self.clone(), Self::preset).with(&options.settings)
    }

    /// These settings with some options changed.
    pub fn with(mut self, settings: &[Setting]) -> Result<Self, OptionError> {
        let (room, game): (Vec<_>, Vec<_>) =
            settings.iter().cloned().partition(|setting| ROOM_KEYS.contains(&setting.key.as_str()));
        self.rules = self.rules.with(&game).map_err(|mut error| {
            if let OptionError::UnknownKey { valid, .. } = &mut error {
                valid.extend(ROOM_KEYS);
            }
            error
        })?;
        for setting in &room {
            match setting.key.as_str() {
                "seats" => self.seats = setting.number(seats(self.rules))?,
                "players" => self.players = setting.number(1..=Seat::MOST)?,
                "turn" => self.turn = Some(seconds(setting)?).filter(|time| !time.is_zero()),
                "wait" => self.wait = seconds(setting)?,
                "rounds" => self.rounds = setting.limit()?,
                _ if setting.value.is_empty() => return Err(setting.refuse("a word")),
                _ => self.password = Some(Password::new(&setting.value)),
            }
        }
        if self.players > self.seats {
            return Err(OptionError::Conflict("players cannot be more than seats"));
        }
        Ok(self)
    }

    pub fn has_password(&self) -> bool {
        self.password.is_some()
    }

    /// Whether the room is open to someone who offers this password.
    pub fn admits(&self, offered: Option<&str>) -> bool {
        !self.has_password() || self.password == offered.map(Password::new)
    }

    pub fn password_hash(&self) -> Option<[u8; 32]> {
        self.password.map(|password| password.0)
    }

    /// Reads settings as they are stored: their text, and the hash of their password.
    pub fn stored(text: &str, password: Option<[u8; 32]>) -> Result<Self, OptionError> {
        Ok(Self { password: password.map(Password), ..text.parse()? })
    }

    /// What these settings have that `other` differs in, as in `decks=2`.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let mut pairs = self.all_options().into_iter().zip(other.all_options());
        match pairs.find(|(own, other)| own != other) {
            Some(((key, OptionValue::Unset), _)) => Some(format!("no limit on {key}")),
            Some(((key, value), _)) => Some(format!("{key}={value}")),
            None => (self != other).then(|| "no password".to_owned()),
        }
    }

    /// Every option that is set, but the password, with its value.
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
        ]);
        options
    }
}

/// How many seats a table for this game may have.
fn seats(rules: Rules) -> std::ops::RangeInclusive<u8> {
    if rules.format().is_duel { 2..=2 } else { 1..=Seat::MOST }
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

/// Writes the game and every option but the password, as they would be typed.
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
