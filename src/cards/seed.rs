//! What a shoe's order is made from: the server's secret seed and the players' cuts.

use std::str::FromStr;

use derive_more::Display;
use rand::TryRng;
use rand::rngs::SysRng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{HashWords, Words};

/// The secret behind one shoe, revealed when the shoe is retired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[display("{}", hex::encode(_0))]
pub struct Seed(#[serde(with = "hex")] [u8; 32]);

impl Seed {
    pub fn random() -> Self {
        let mut bytes = [0; 32];
        SysRng.try_fill_bytes(&mut bytes).expect("the operating system supplies random bytes");
        Self(bytes)
    }

    pub fn commitment(&self) -> Commitment {
        Commitment(Sha256::digest(self.0).into())
    }

    /// Secret words for one purpose, which tell nothing of those for any other.
    pub fn stream(&self, purpose: &str) -> HashWords {
        // No cut has a space.
        self.words(&[Cut(format!("for {purpose}"))])
    }

    /// A secret number for one purpose, to seed a faster generator with.
    pub fn number(&self, purpose: &str) -> u64 {
        let mut words = self.stream(purpose);
        u64::from(words.word()) << 32 | u64::from(words.word())
    }

    /// The random words that shuffle the shoe with this seed and these cuts.
    pub fn words(&self, cuts: &[Cut]) -> HashWords {
        let mut key = Sha256::new_with_prefix(self.0);
        for cut in cuts {
            key.update(&cut.0);
            key.update("\n");
        }
        HashWords::new(key.finalize().into())
    }
}

/// The SHA-256 hash of a seed, announced before the seed is used. `{:.8}` shows eight digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[display("{}", hex::encode(_0))]
pub struct Commitment(#[serde(with = "hex")] [u8; 32]);

impl Commitment {
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// The words of a shuffle that is made in public, of cards that this hash has sealed.
    pub fn words(&self, cuts: &[Cut]) -> HashWords {
        Seed(self.0).words(cuts)
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected 64 hexadecimal digits")]
pub struct NotHex;

impl FromStr for Seed {
    type Err = NotHex;

    fn from_str(text: &str) -> Result<Self, NotHex> {
        hex::FromHex::from_hex(text).map(Self).map_err(|_| NotHex)
    }
}

/// A player's word, mixed into the next shoe so that the server alone cannot choose its order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(try_from = "String")]
pub struct Cut(String);

impl Cut {
    /// For a shoe that nobody has cut. With no cut at all, its order would follow from the hash of
    /// its seed, which is its commitment.
    pub fn dealers() -> Self {
        Self("dealer".to_owned())
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cut is one word of 1 to 64 printable ASCII characters")]
pub struct BadCut;

impl FromStr for Cut {
    type Err = BadCut;

    fn from_str(word: &str) -> Result<Self, BadCut> {
        let fits = (1..=64).contains(&word.len()) && word.bytes().all(|b| b.is_ascii_graphic());
        fits.then(|| Self(word.to_owned())).ok_or(BadCut)
    }
}

impl TryFrom<String> for Cut {
    type Error = BadCut;

    fn try_from(word: String) -> Result<Self, BadCut> {
        word.parse()
    }
}

/// Where a room gets the seed of each shoe.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seeds {
    System,
    /// Guessable by design: for tests and lessons.
    Repeatable {
        label: String,
        used: u64,
    },
}

impl Seeds {
    /// Seeds that depend on `number` and `room` alone.
    pub fn repeatable(number: u64, room: &str) -> Self {
        Self::Repeatable { label: format!("{number} {room}"), used: 0 }
    }

    pub fn draw(&mut self) -> Seed {
        match self {
            Self::System => Seed::random(),
            Self::Repeatable { label, used } => {
                *used += 1;
                Seed(Sha256::digest(format!("{label} {used}")).into())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commitment_is_the_sha256_of_the_seed() {
        let zeros: Seed = "00".repeat(32).parse().unwrap();
        // head -c 32 /dev/zero | sha256sum
        let expected = "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925";
        assert_eq!(zeros.commitment().to_string(), expected);
    }

    #[test]
    fn a_seed_is_exactly_64_hex_digits() {
        for text in ["", "ab", &"g".repeat(64), &"+1".repeat(32), &"a".repeat(65)] {
            assert_eq!(text.parse::<Seed>(), Err(NotHex));
        }
    }

    #[test]
    fn a_cut_is_one_short_ascii_word() {
        assert!("x".repeat(64).parse::<Cut>().is_ok());
        for word in ["", "two words", "é", "a\n", &"x".repeat(65)] {
            assert_eq!(word.parse::<Cut>(), Err(BadCut));
        }
    }
}
