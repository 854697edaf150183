//! `key=value` options, and the words that they take.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use derive_more::Display;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Declares an enum with one fixed word for each value, used in commands, JSON and storage.
macro_rules! keywords {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$doc:meta])* $variant:ident = $word:literal),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, derive_more::Display)]
        #[display("{}", self.word())]
        $vis enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant),+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub const fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }

            pub const fn name(self) -> $crate::engine::Word {
                match self {
                    $(Self::$variant => const { $crate::engine::Word::new($word) }),+
                }
            }
        }

        /// Reads the word in any letter case. The error lists the words that there are.
        impl std::str::FromStr for $name {
            type Err = &'static [&'static str];

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|value| value.word().eq_ignore_ascii_case(text));
                found.copied().ok_or(&[$($word),+])
            }
        }

        impl From<$name> for $crate::engine::Word {
            fn from(value: $name) -> Self {
                value.name()
            }
        }
    };
}

pub(crate) use keywords;

/// Why a game or an option was refused. Only a key is ever repeated: a value may be a password.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("\"{typed}\" is not a game. The games are {games}")]
    UnknownGame { typed: String, games: String },
    #[error("options are written key=value with no spaces, as in decks=2 or password=WORD")]
    NotKeyValue,
    #[error("{game} has no option \"{key}\". Its options are {}", valid.join(", "))]
    UnknownKey { game: &'static str, key: String, valid: Vec<&'static str> },
    #[error("{key} takes {expected}")]
    BadValue { key: String, expected: String },
    #[error("{0}")]
    Conflict(&'static str),
}

/// One `key=value` as it was typed, with the key in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub key: String,
    pub value: String,
}

impl std::str::FromStr for Setting {
    type Err = OptionError;

    fn from_str(word: &str) -> Result<Self, OptionError> {
        let (key, value) = word.split_once('=').ok_or(OptionError::NotKeyValue)?;
        Ok(Self { key: key.to_ascii_lowercase(), value: value.to_owned() })
    }
}

impl Setting {
    pub fn refuse(&self, expected: impl Into<String>) -> OptionError {
        OptionError::BadValue { key: self.key.clone(), expected: expected.into() }
    }

    pub fn keyword<T>(&self) -> Result<T, OptionError>
    where
        T: std::str::FromStr<Err = &'static [&'static str]>,
    {
        self.value
            .parse()
            .map_err(|words: &[&str]| self.refuse(format!("one of: {}", words.join(", "))))
    }

    pub fn yes_or_no(&self) -> Result<bool, OptionError> {
        match self.value.to_ascii_lowercase().as_str() {
            "yes" => Ok(true),
            "no" => Ok(false),
            _ => Err(self.refuse("yes or no")),
        }
    }

    /// A count of rounds or the like.
    pub fn limit(&self) -> Result<Option<u32>, OptionError> {
        self.number(1..=1_000_000).map(Some)
    }

    pub fn number<T>(&self, range: RangeInclusive<T>) -> Result<T, OptionError>
    where
        T: std::str::FromStr + PartialOrd + fmt::Display,
    {
        let number = self.value.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| match range.into_inner() {
            (least, most) if least == most => self.refuse(format!("only {least} in this game")),
            (least, most) => self.refuse(format!("a number from {least} to {most}")),
        })
    }
}

/// An option's current value, for showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum OptionValue {
    #[display("{}", if *_0 { "yes" } else { "no" })]
    Flag(bool),
    Number(i64),
    Seconds(Seconds),
    Word(&'static str),
    /// A value that has a form of its own, such as `5/10`.
    Short(super::Word),
    /// A limit that has not been asked for. It is not shown.
    Unset,
}

impl OptionValue {
    pub fn limit(most: Option<u32>) -> Self {
        most.map_or(Self::Unset, |most| Self::Number(most.into()))
    }
}

impl Serialize for OptionValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Flag(flag) => serializer.serialize_bool(flag),
            Self::Number(number) => serializer.serialize_i64(number),
            Self::Unset => serializer.serialize_none(),
            Self::Short(word) => word.serialize(serializer),
            Self::Seconds(time) => time.serialize(serializer),
            Self::Word(word) => match word.parse() {
                Ok(number) => serializer.serialize_u8(number),
                Err(_) => serializer.serialize_str(word),
            },
        }
    }
}

/// A length of time that is written in seconds, to the millisecond.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[display("{}", self.number())]
pub struct Seconds(pub Duration);

impl Seconds {
    fn number(self) -> f64 {
        self.0.as_millis() as f64 / 1000.0
    }
}

impl Serialize for Seconds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.subsec_nanos() {
            0 => serializer.serialize_u64(self.0.as_secs()),
            _ => serializer.serialize_f64(self.number()),
        }
    }
}

impl<'de> Deserialize<'de> for Seconds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let seconds = f64::deserialize(deserializer)?;
        Duration::try_from_secs_f64(seconds).map(Self).map_err(de::Error::custom)
    }
}
