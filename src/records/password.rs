//! Neither of these shows in a log. A weak password can be guessed from its hash.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

/// A player's password, in the one form that all keyboards' ways of typing it come to.
#[derive(Clone, PartialEq, Eq)]
pub struct Password(String);

/// All that is kept of a password: its Argon2id hash and salt, as a PHC string.
#[derive(Clone, PartialEq, Eq)]
pub struct PasswordHash(pub String);

impl Password {
    /// In characters.
    pub const SHORTEST: usize = 8;

    pub fn new(typed: &str) -> Self {
        Self(typed.nfkc().collect())
    }

    pub fn is_long_enough(&self) -> bool {
        self.0.chars().count() >= Self::SHORTEST
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password")
    }
}

impl fmt::Debug for PasswordHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("PasswordHash")
    }
}
