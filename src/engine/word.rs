//! Words that each game chooses for itself, and that the rest of the program only passes on.

use std::fmt;
use std::str::FromStr;

use derive_more::Display;
use serde::{Deserialize, Serialize};
use tinystr::TinyAsciiStr;

/// Up to 16 ASCII characters, kept inline so that they can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
pub struct Word(TinyAsciiStr<16>);

/// A move as it is typed, such as `hit`.
pub type MoveName = Word;
/// Why a hand was won or lost, such as `dealer_bust`.
pub type Reason = Word;

/// What `HELP` teaches about a game.
#[derive(Debug)]
pub struct Lesson {
    /// The words that ask for it.
    pub topics: &'static [&'static str],
    pub text: &'static str,
}

impl Word {
    /// For a word in the source.
    pub const fn new(word: &'static str) -> Self {
        match TinyAsciiStr::try_from_str(word) {
            Ok(word) => Self(word.to_ascii_lowercase()),
            Err(_) => panic!("the word is too long, or not ASCII"),
        }
    }

    pub fn word(&self) -> &str {
        self.0.as_str()
    }

    /// `HIT`, as commands are written.
    pub fn capitals(self) -> impl fmt::Display {
        self.0.to_ascii_uppercase()
    }

    /// `Hit`, as prompts spell it.
    pub fn title(self) -> Self {
        Self(self.0.to_ascii_titlecase())
    }
}

/// Reads the word in any letter case.
impl FromStr for Word {
    type Err = tinystr::ParseError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        word.parse().map(|word: TinyAsciiStr<16>| Self(word.to_ascii_lowercase()))
    }
}
