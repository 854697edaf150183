//! A room's options, and how the words of a `JOIN` or of `--rules` choose them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use sha2::{Digest, Sha256};

use crate::game::{Name, OptionError, OptionValue, Rules, Seat, Setting};
use crate::games::Preset;

const ROOM_KEYS: [&str; 5] = ["seats", "players", "turn", "wait", "password"];

/// A room as its occupants know it.
#[derive(Debug, PartialEq, Eq)]
pub struct RoomConfig {
    pub name: Name,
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
pub struct Wish {
    pub game: Option<Preset>,
    pub settings: Vec<Setting>,
}

impl Wish {
    /// Reads `[game] [key=value ...]`.
    pub fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self, OptionError> {
        let mut words = words.peekable();
        let game = words.next_if(|word| !word.contains('=')).map(Preset::named).transpose()?;
        Ok(Self { game, settings: words.map(str::parse).collect::<Result<_, _>>()? })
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
            seats: *rules.seats().end(),
            players: if rules.is_duel() { 2 } else { 1 },
            turn: Some(Duration::from_secs(30)),
            wait: Duration::from_secs(10),
            password: None,
        }
    }

    /// The named game's preset, or else these settings, with the named options changed.
    pub fn granting(&self, wish: &Wish) -> Result<Self, OptionError> {
        wish.game.map_or_else(|| self.clone(), Self::preset).with(&wish.settings)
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
                "seats" => self.seats = setting.number(self.rules.seats())?,
                "players" => self.players = setting.number(1..=Seat::MOST)?,
                "turn" => self.turn = Some(seconds(setting)?).filter(|time| !time.is_zero()),
                "wait" => self.wait = seconds(setting)?,
                _ if setting.value.is_empty() => return Err(setting.refuse("a word")),
                _ => self.password = Some(Password::new(&setting.value)),
            }
        }
        if self.players > self.seats {
            return Err(OptionError::Conflict("players cannot be more than seats"));
        }
        Ok(self)
    }

    pub fn is_locked(&self) -> bool {
        self.password.is_some()
    }

    /// Whether the room is open to someone who offers this password.
    pub fn admits(&self, offered: Option<&str>) -> bool {
        !self.is_locked() || self.password == offered.map(Password::new)
    }

    /// Every option but the password, with its value.
    pub fn options(&self) -> Vec<(&'static str, OptionValue)> {
        let mut options = self.rules.options();
        options.extend([
            ("seats", OptionValue::Number(self.seats.into())),
            ("players", OptionValue::Number(self.players.into())),
            ("turn", OptionValue::Seconds(self.turn.unwrap_or_default())),
            ("wait", OptionValue::Seconds(self.wait)),
        ]);
        options
    }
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
        Self::preset(Preset::Classic).granting(&Wish::parse(text.split_whitespace())?)
    }
}

/// Writes the game and every option but the password, as they would be typed.
impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rules.game())?;
        self.options().iter().try_for_each(|(key, value)| write!(f, " {key}={value}"))
    }
}
