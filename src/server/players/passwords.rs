//! Hashes passwords one at a time and off the runtime's workers, so that no table waits for them.

use std::hash::{BuildHasher, RandomState};

use tokio::sync::{Mutex, MutexGuard};

use crate::protocol::{Code, Error};
use crate::records::{Password, PasswordHash};
use crate::server::connection::admission::Origin;

const QUEUES: usize = 256;

pub struct Hasher {
    /// Each address waits in one of these, so that a burst from one is behind itself, not others.
    queues: Vec<Mutex<()>>,
    queue_of: RandomState,
    /// Held for each hash, which takes a core and 19 MB.
    working: Mutex<()>,
}

/// An address's turn to have a password hashed.
pub struct Turn<'a> {
    hasher: &'a Hasher,
    _queue: MutexGuard<'a, ()>,
}

impl Default for Hasher {
    fn default() -> Self {
        let queues = (0..QUEUES).map(|_| Mutex::new(())).collect();
        Self { queues, queue_of: RandomState::new(), working: Mutex::new(()) }
    }
}

impl Hasher {
    pub async fn turn(&self, origin: Option<Origin>) -> Turn<'_> {
        let queue = &self.queues[self.queue_of.hash_one(origin) as usize % QUEUES];
        Turn { hasher: self, _queue: queue.lock().await }
    }
}

impl Turn<'_> {
    pub async fn hash(&self, password: Password) -> Result<PasswordHash, Error> {
        self.work(move || password.hash()).await
    }

    pub async fn verify(&self, password: Password, hash: &PasswordHash) -> Result<bool, Error> {
        let hash = hash.clone();
        self.work(move || password.matches(&hash)).await
    }

    async fn work<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Option<T> + Send + 'static,
    ) -> Result<T, Error> {
        let _working = self.hasher.working.lock().await;
        let failed =
            || Error::new(Code::Unavailable, "the password could not be checked. Try again");
        tokio::task::spawn_blocking(work).await.ok().flatten().ok_or_else(failed)
    }
}
