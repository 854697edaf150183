//! A student as the contest knows them.

use super::attempt::Score;
use crate::cards::{Seed, Words};
use crate::engine::Name;
use crate::records::{Key, RowId};

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub row: RowId,
    pub player: Name,
    /// A file of format 2 has none until it is migrated.
    pub alias: Option<Name>,
    pub is_banned: bool,
    /// Finished ones, of every kind.
    pub attempts: u32,
    /// The attempt that is their result.
    pub score: Option<Score>,
}

/// What an entrant's key is made from, so that `roster` can print it again.
#[derive(Clone, Copy, Debug)]
pub struct KeySeed(pub Seed);

impl KeySeed {
    pub fn random() -> Self {
        Self(Seed::random())
    }

    /// Stored seeds rely on this never changing.
    pub fn key(self) -> Key {
        let mut words = self.0.words(&[]);
        let letter = |_| char::from(b"0123456789abcdefghjkmnpqrstvwxyz"[words.below(32)]);
        (0..16).map(letter).collect::<String>().parse().expect("any 16 of these make a key")
    }
}
