//! Hashes passwords in turns, since each takes a core and 19 MB.

use crate::protocol::{Code, Error};
use crate::records::{Password, PasswordHash};
use crate::server::connection::admission::Origin;
use crate::server::limits;
use crate::server::sharing::{Turn, Turns};

pub struct Hasher(Turns);

/// An address's turn to have a password hashed.
pub struct Hashing(Turn);

impl Default for Hasher {
    fn default() -> Self {
        Self(Turns::new(limits::WAITING_PASSWORDS))
    }
}

impl Hasher {
    pub async fn turn(&self, origin: Option<Origin>) -> Result<Hashing, Error> {
        self.0.take(origin).await.map(Hashing)
    }
}

impl Hashing {
    pub async fn hash(&self, password: Password) -> Result<PasswordHash, Error> {
        self.0.run(move || password.hash()).await?.ok_or_else(failed)
    }

    pub async fn verify(&self, password: Password, hash: &PasswordHash) -> Result<bool, Error> {
        let hash = hash.clone();
        self.0.run(move || password.matches(&hash)).await?.ok_or_else(failed)
    }
}

fn failed() -> Error {
    Error::new(Code::Unavailable, "the password could not be checked. Try again")
}
