use std::fmt::{self, Write};
use std::str::FromStr;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Crockford's base 32, which leaves out the letters that pass for digits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// A player's secret: 80 random bits, written like `4fq7-zk0m-8w2c-x9hd`. Its `Debug` shows
/// nothing, so that no log line can hold a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key([u8; 16]);

/// All that is kept of a key. With 80 random bits behind it, a fast hash is enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KeyHash(pub [u8; 32]);

/// The SHA-256 of an SSH public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint(#[serde(with = "hex")] pub [u8; 32]);

/// How many SSH keys one player may link.
pub const MOST_PUBLIC_KEYS: u32 = 16;
/// How many keys a player may have beside their own.
pub const MOST_SPARE_KEYS: u32 = 8;

impl Key {
    pub fn random() -> Self {
        Self(rand::rng().random::<[u8; 16]>().map(|byte| ALPHABET[usize::from(byte % 32)]))
    }

    /// Whether `text` has the shape in which keys are shown.
    pub fn is_shown_as(text: &str) -> bool {
        text.len() == 19 && text.split('-').all(|group| group.len() == 4)
    }

    pub fn hash(&self) -> KeyHash {
        KeyHash(Sha256::digest(self.0).into())
    }
}

impl KeyHash {
    /// Whether `text` holds the key, however it is spaced or punctuated.
    pub fn is_in(&self, text: &str) -> bool {
        let letters: Vec<_> =
            text.bytes().filter(u8::is_ascii_alphanumeric).map(as_meant).collect();
        letters.array_windows().any(|&letters| Key(letters).hash() == *self)
    }
}

/// Forgives capitals, and `o`, `i` or `l` typed for a digit.
fn as_meant(typed: u8) -> u8 {
    match typed.to_ascii_lowercase() {
        b'o' => b'0',
        b'i' | b'l' => b'1',
        other => other,
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &letter) in self.0.iter().enumerate() {
            if index > 0 && index % 4 == 0 {
                f.write_char('-')?;
            }
            f.write_char(letter.into())?;
        }
        Ok(())
    }
}

impl FromStr for Key {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let letters = text.bytes().filter(|&b| b != b'-').map(as_meant);
        letters.collect::<Vec<_>>().try_into().map(Self).map_err(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_survives_being_typed_by_hand() {
        let key: Key = "01q7-zk0m-8w2c-x9hd".parse().unwrap();
        assert_eq!("OlQ7ZKOM8W2CX9HD".parse(), Ok(key));
        assert_eq!(key.to_string(), "01q7-zk0m-8w2c-x9hd");
        assert!("01q7-zk0m-8w2c".parse::<Key>().is_err());
    }

    #[test]
    fn a_random_key_reads_back_and_never_shows_in_debug_output() {
        let key = Key::random();
        assert_eq!(key.to_string().parse(), Ok(key));
        assert_ne!(key, Key::random());
        assert_eq!(format!("{key:?}"), "Key");
    }
}
