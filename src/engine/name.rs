//! Names of players and rooms.

mod look_alikes;

use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::num::NonZeroU64;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use derive_more::Display;
pub use look_alikes::LookAlikes;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use super::Seat;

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
    /// Worked out in advance for people's names, which are compared with every newcomer's.
    looks: Option<[Look; 2]>,
}

/// The hash of a skeleton.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Look(NonZeroU64);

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
        Self(Arc::new(Spellings::of(text)))
    }

    /// Like `trusted`, for a name that will often be asked what it [looks like](Self::looks_like).
    pub fn of_person(text: &str) -> Self {
        Self(Arc::new(Spellings { looks: Some(looks_of(text)), ..Spellings::of(text) }))
    }

    pub fn as_str(&self) -> &str {
        &self.0.shown
    }

    /// The form in which names are compared.
    pub fn folded(&self) -> &str {
        self.0.folded.as_ref().unwrap_or(&self.0.shown)
    }

    /// Whether one could be taken for the other. Equal names look alike too.
    pub fn looks_like(&self, other: &Self) -> bool {
        let others = other.looks();
        self.looks().iter().any(|look| others.contains(look))
    }

    fn looks(&self) -> [Look; 2] {
        self.0.looks.unwrap_or_else(|| looks_of(self.as_str()))
    }
}

impl Spellings {
    fn of(text: &str) -> Self {
        let folded = Some(fold(text)).filter(|folded| folded != text);
        Self { shown: text.into(), folded: folded.map(Into::into), looks: None }
    }
}

/// As shown and as folded, since `I` has look-alikes that `i` lacks, and the other way round.
fn looks_of(text: &str) -> [Look; 2] {
    static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    [text, &fold(text)].map(|form| Look(NonZeroU64::MIN | HASHER.hash_one(caseless_skeleton(form))))
}

/// In Turkish it is a letter of its own, though its capital is `I` and UTS 39 takes it for `i`.
const DOTLESS_I: &str = "ı";

fn around_dotless_i(text: &str, change: impl Fn(&str) -> String) -> String {
    text.split(DOTLESS_I).map(change).collect::<Vec<_>>().join(DOTLESS_I)
}

fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let plain: String = text.chars().filter(|&c| !is_joiner(c)).nfkc().collect();
    // Lower, upper and lower again is what brings ẞ, ß and SS, or σ and ς, together.
    around_dotless_i(&plain, |part| {
        let lower = part.chars().flat_map(char::to_lowercase);
        lower.flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfkc().collect()
    })
}

/// What `text` looks like, whatever its script and case, by Unicode's UTS 39.
fn caseless_skeleton(text: &str) -> String {
    // A start may have a million names to go through, and the tables are slow.
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte)) {
        let plain = text.replace(['I', '1'], "l").to_ascii_lowercase();
        return plain.replace('0', "o").replace('m', "rn");
    }
    let shapes = |text: &str| around_dotless_i(text, |part| skeleton(part).collect());
    shapes(&fold(&shapes(text)))
}

/// The zero-width non-joiner and joiner, which only change how their neighbours are drawn.
fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}')
}

/// Whether `c` is part of the spelling of names after `previous`, though it is no letter.
fn may_follow(previous: char, c: char) -> bool {
    // From Arabic to Sinhala, then Myanmar, then Khmer and Mongolian.
    let joins = matches!(previous, '\u{600}'..='\u{dff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{18af}');
    // The middle dot, the katakana dots and double hyphen, the Hebrew geresh and the Tibetan tsheg.
    let is_separator = matches!(c, '·' | '・' | '･' | '゠' | '\u{5f3}' | '\u{f0b}');
    is_letter(previous) && (is_separator || joins && is_joiner(c))
}

fn is_letter(c: char) -> bool {
    (c.is_alphanumeric() || is_combining_mark(c)) && !is_invisible(c)
}

/// Letters and marks that Unicode lets a screen draw as nothing.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{ffa0}' | '\u{e0100}'..='\u{e01ef}')
}

fn looks_reserved(name: &Name) -> bool {
    static NAMES: LazyLock<[Name; 3]> = LazyLock::new(|| RESERVED.map(Name::of_person));
    NAMES.iter().any(|reserved| reserved.looks_like(name))
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Self, BadName> {
        let text: String = text.nfc().collect();
        let allowed =
            |(previous, c)| is_letter(c) || c == '_' || c == '-' || may_follow(previous, c);
        if !(1..=Self::LONGEST).contains(&text.chars().count())
            || text.starts_with(is_combining_mark)
            || ![' '].into_iter().chain(text.chars()).zip(text.chars()).all(allowed)
        {
            return Err(BadName::Malformed);
        }
        let name = Self::of_person(&text);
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
mod tests;
