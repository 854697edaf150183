//! Names of players and rooms.

use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use super::Seat;
use derive_more::Display;

/// Words that begin the server's own lines, which a player must not be able to forge.
const RESERVED: [&str; 3] = ["dealer", "you", "error"];

/// A name as it was typed. Two names are equal if they differ only in case or normalization.
#[derive(Clone, Debug, Display)]
#[display("{}", _0.shown)]
pub struct Name(Arc<Spellings>);

#[derive(Debug)]
struct Spellings {
    shown: Box<str>,
    /// `None` if it is the same.
    folded: Option<Box<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadName {
    #[error("a name is 1 to {} letters, digits, _ or -", Name::LONGEST)]
    Malformed,
    #[error("dealer, you, error and their look-alikes are reserved, so pick another name")]
    Reserved,
}

impl Name {
    /// In characters.
    pub const LONGEST: usize = 20;

    /// The house player in `seat`. The `#` keeps it apart from any name that a person can take.
    pub fn house(seat: Seat) -> Self {
        Self::trusted(&format!("bot#{seat}"))
    }

    pub fn dealer() -> Self {
        static DEALER: LazyLock<Name> = LazyLock::new(|| Name::trusted("dealer"));
        DEALER.clone()
    }

    /// A name that was checked before, or that the server made up.
    pub fn trusted(text: &str) -> Self {
        let folded = Some(fold(text)).filter(|folded| folded != text);
        Self(Arc::new(Spellings { shown: text.into(), folded: folded.map(Into::into) }))
    }

    pub fn as_str(&self) -> &str {
        &self.0.shown
    }

    /// The form in which names are compared.
    pub fn folded(&self) -> &str {
        self.0.folded.as_ref().unwrap_or(&self.0.shown)
    }
}

fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // Lower, upper and lower again is what brings ẞ, ß and SS, or σ and ς, together.
    let lower = text.nfkc().flat_map(char::to_lowercase);
    lower.flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfkc().collect()
}

/// Letters and marks that Unicode lets a screen draw as nothing.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{ffa0}' | '\u{e0100}'..='\u{e01ef}')
}

fn looks_reserved(name: &Name) -> bool {
    let looks = |text: &str| skeleton(text).collect::<String>();
    // Capitals have look-alikes that their small letters lack, and the other way round.
    [name.as_str(), name.folded()].into_iter().any(|text| {
        let seen = fold(&looks(text));
        RESERVED.contains(&seen.as_str()) || RESERVED.contains(&looks(&seen).as_str())
    })
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Self, BadName> {
        let text: String = text.nfc().collect();
        let allowed = |c: char| c.is_alphanumeric() || is_combining_mark(c) || c == '_' || c == '-';
        if !(1..=Self::LONGEST).contains(&text.chars().count())
            || text.starts_with(is_combining_mark)
            || !text.chars().all(|c| allowed(c) && !is_invisible(c))
        {
            return Err(BadName::Malformed);
        }
        let name = Self::trusted(&text);
        if looks_reserved(&name) { Err(BadName::Reserved) } else { Ok(name) }
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.folded() == other.folded()
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.folded().hash(state);
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::trusted(&String::deserialize(deserializer)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Name {
        text.parse().unwrap()
    }

    #[test]
    fn any_script_is_welcome() {
        for text in ["ann_2-b", "Zoë", "Пётр", "李雷", "محمد", "लक्ष्मी", "น้ำ", "민준", "young"]
        {
            assert_eq!(name(text).as_str(), text);
        }
    }

    #[test]
    fn case_and_normalization_do_not_make_another_name() {
        let pairs = [
            ("Ann", "aNN"),
            ("Zoë", "ZOE\u{308}"),
            ("Straße", "STRASSE"),
            ("ΟΔΟΣ", "οδος"),
            ("ａｎｎ", "ann"),
        ];
        for (one, other) in pairs {
            assert_eq!(name(one), name(other));
        }
        assert_ne!(name("Zoë"), name("Zoe"));
    }

    #[test]
    fn anything_but_letters_and_digits_is_refused() {
        let long = "a".repeat(21);
        for text in [
            "",
            &long,
            "a b",
            "{a",
            "=1",
            "a\u{1b}",
            "a\u{202e}b",
            "\u{3164}",
            "\u{301}a",
            "bot#1",
            "🂡",
        ] {
            assert_eq!(text.parse::<Name>(), Err(BadName::Malformed), "{text:?}");
        }
    }

    #[test]
    fn reserved_words_and_their_look_alikes_are_refused() {
        for text in [
            "dealer",
            "You",
            "ERROR",
            "Dеаlеr",
            "DeaIer",
            "уоu",
            "ΥΟU",
            "DЕАLЕR",
            "ｙｏｕ",
            "Errοr",
        ] {
            assert_eq!(text.parse::<Name>(), Err(BadName::Reserved), "{text:?}");
        }
    }
}
