//! None of these shows in a log. A weak password can be guessed from its hash.

use std::fmt;

use argon2::password_hash::{PasswordHasher, PasswordVerifier, phc};
use argon2::{Argon2, Params};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::Key;

/// What goes into the slow hash.
#[derive(Clone, PartialEq, Eq)]
pub struct Password(Vec<u8>);

/// All that is kept of a password: its Argon2id hash and salt, as a PHC string.
#[derive(Clone, PartialEq, Eq)]
pub struct PasswordHash(pub String);

#[derive(Clone, PartialEq, Eq)]
pub struct RoomPassword {
    pub hash: PasswordHash,
    /// What `INVITE` hands out. It does for the password, and changes with it.
    pub invitation: String,
}

impl Password {
    /// In characters.
    pub const SHORTEST: usize = 8;

    /// A player's, in the one form that all keyboards' ways of typing it come to.
    pub fn new(typed: &str) -> Self {
        Self(typed.nfkc().collect::<String>().into())
    }

    /// A room's goes through SHA-256 first, because that is all that format 2 kept of it.
    pub fn of_room(typed: &str) -> Self {
        Self::of_digest(Sha256::digest(typed).into())
    }

    pub fn of_digest(sha256: [u8; 32]) -> Self {
        Self(sha256.into())
    }

    pub fn is_long_enough(&self) -> bool {
        String::from_utf8_lossy(&self.0).chars().count() >= Self::SHORTEST
    }

    /// Takes a core and 19 MB for some tens of milliseconds.
    pub fn hash(&self) -> Option<PasswordHash> {
        self.hash_in(Params::DEFAULT_M_COST)
    }

    pub fn hash_in(&self, kibibytes: u32) -> Option<PasswordHash> {
        let params = Params::new(kibibytes, Params::DEFAULT_T_COST, Params::DEFAULT_P_COST, None);
        let hash = Argon2::from(params.ok()?).hash_password(&self.0).ok()?;
        Some(PasswordHash(hash.to_string()))
    }

    /// As slow as [`Self::hash`].
    pub fn matches(&self, hash: &PasswordHash) -> Option<bool> {
        let hash = phc::PasswordHash::new(&hash.0).ok()?;
        Some(Argon2::default().verify_password(&self.0, &hash).is_ok())
    }
}

impl RoomPassword {
    pub fn new(hash: PasswordHash) -> Box<Self> {
        // Without its dashes, nobody takes it for their key.
        Box::new(Self { hash, invitation: Key::random().to_string().replace('-', "") })
    }
}

macro_rules! secret {
    ($($name:ident),+) => {$(
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(stringify!($name))
            }
        }
    )+};
}
secret!(Key, Password, PasswordHash, RoomPassword);
