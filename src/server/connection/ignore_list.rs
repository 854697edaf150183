//! Whose chat one reader does not want to see.

use sha2::{Digest, Sha256};

use crate::engine::Name;
use crate::protocol::{Code, Error};
use crate::server::limits;
use crate::server::refusing::require;

#[derive(Clone, Default)]
pub struct IgnoreList(Vec<Ignored>);

#[derive(Clone)]
struct Ignored {
    /// A hash, since the list is stored.
    name: u64,
    /// The last to speak for that name. It stays ignored under any other.
    connection: Option<u64>,
}

fn hash(name: &Name) -> u64 {
    u64::from_be_bytes(Sha256::digest(name.folded()).as_chunks().0[0])
}

impl IgnoreList {
    pub fn stored(hashes: &[u64]) -> Self {
        Self(hashes.iter().map(|&name| Ignored { name, connection: None }).collect())
    }

    pub fn hashes(&self) -> Vec<u64> {
        self.0.iter().map(|ignored| ignored.name).collect()
    }

    /// `connection` is the one that has the name now.
    pub fn add(&mut self, name: &Name, connection: Option<u64>) -> Result<(), Error> {
        self.remove(name, None);
        let why = "you ignore too many names. Free one with IGNORE name OFF";
        require(self.0.len() < limits::IGNORED_NAMES, Code::BadArgument, why)?;
        self.0.push(Ignored { name: hash(name), connection });
        Ok(())
    }

    /// Either the name that was ignored will do, or the one that its connection has now.
    pub fn remove(&mut self, name: &Name, connection: Option<u64>) {
        let name = hash(name);
        self.0.retain(|old| {
            old.name != name && connection.is_none_or(|_| old.connection != connection)
        });
    }

    /// Adds those whom an earlier connection of the same player ignored.
    pub fn merge(&mut self, Self(mut earlier): Self) {
        earlier.retain(|old| self.0.iter().all(|new| new.name != old.name));
        self.0.append(&mut earlier);
        self.0.truncate(limits::IGNORED_NAMES);
    }

    pub fn hides(&mut self, speaker: &Name, connection: u64) -> bool {
        let name = self.0.first().map(|_| hash(speaker));
        if let Some(ignored) = self.0.iter_mut().find(|ignored| Some(ignored.name) == name) {
            ignored.connection = Some(connection);
        }
        self.0.iter().any(|ignored| ignored.connection == Some(connection))
    }
}
