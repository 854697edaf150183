//! Words that each game chooses for itself, and that the rest of the program only passes on.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tinystr::TinyAsciiStr;

/// A move as it is typed, such as `hit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MoveName(TinyAsciiStr<16>);

impl MoveName {
    /// For a word in the source, of up to 16 ASCII letters.
    pub const fn new(word: &'static str) -> Self {
        match TinyAsciiStr::try_from_str(word) {
            Ok(word) => Self(word),
            Err(_) => panic!("the word is too long, or not ASCII"),
        }
    }

    pub fn word(&self) -> &str {
        self.0.as_str()
    }
}

impl FromStr for MoveName {
    type Err = tinystr::ParseError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        word.parse().map(Self)
    }
}

impl fmt::Display for MoveName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}
