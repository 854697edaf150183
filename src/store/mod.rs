//! Players, rooms and all else that outlasts the server, in SQLite.
//!
//! [`Store`] is the server's handle: threads of its own write and read, so no runtime worker waits
//! for the disk. [`Database`] is the file itself, which the offline tools open directly.
//! Each table's module adds its own methods to them. A write is on the disk when it returns.

mod accounts;
mod backup;
mod columns;
mod contest;
mod credentials;
mod database;
mod error;
mod fault;
mod files;
mod formats;
mod guests;
mod history;
mod journal;
mod lookup;
mod mistakes;
mod moderation;
mod opening;
mod players;
mod public_keys;
mod rankings;
mod recaps;
mod rooms;
mod settings;
mod sql;
mod sweep;
mod threads;
mod updates;
mod upgrading;
mod writer;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

pub use contest::{Eligibility, Enrolled, Enrolment, Gradebook, Issue, KeptAttempt};
pub use database::{Database, IN_MEMORY};
pub use error::{Failed, OpenError};
pub use guests::{NewGuest, SshLogin};
pub use lookup::{Lookup, PlayerRecord};
pub use moderation::Decision;
pub use opening::Loaded;
pub use players::{Registered, Registration};
pub use public_keys::NotLinked;
pub use rankings::Ranking;
pub use rooms::{NotKept, RoomWrite};
use rusqlite::Connection;
use sql::Sql;
use threads::Thread;
pub use updates::Update;
use writer::{Shared, Writer};

pub use crate::records::RowId;

pub struct Store {
    writer: Thread,
    /// For a few rows by key, which so never wait behind a list. In memory, the writer reads too.
    lookups: Option<Thread>,
    lists: Option<Thread>,
    shared: Arc<Shared>,
}

impl Store {
    fn start(database: Database) -> Result<Self, OpenError> {
        let shared = Arc::<Shared>::default();
        let reader = |name| {
            let connection = database.another_connection()?;
            Ok(connection.map(|db| Thread::reader(name, db, Arc::clone(&shared))))
        };
        let (lookups, lists) = (reader("store-lookups")?, reader("store-lists")?);
        let writer = Thread::writer(Writer::new(database, Arc::clone(&shared))?);
        Ok(Self { writer, lookups, lists, shared })
    }

    /// Only then can another program change it.
    pub fn is_on_disk(&self) -> bool {
        self.lookups.is_some()
    }

    /// False from a failed commit until the disk takes a write again.
    pub fn is_healthy(&self) -> bool {
        !self.shared.failing.load(Relaxed) && self.writer.is_running()
    }

    /// Finishes what is queued and closes the file, which folds its write-ahead log into it.
    /// It blocks, so it is for after the runtime has stopped.
    pub fn close(&self) {
        self.lookups.iter().chain(&self.lists).chain([&self.writer]).for_each(Thread::stop);
    }

    /// Makes all of `change` or none, and returns once it is on disk. It shares a commit with
    /// other writes, and is run again if one of them fails.
    async fn write<T: Send + 'static>(
        &self,
        change: impl Fn(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Failed> {
        self.writer.write(change, false).await
    }

    /// Like `write`, and then empties the log of whatever the change deleted.
    async fn erase<T: Send + 'static>(
        &self,
        change: impl Fn(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Failed> {
        self.writer.write(change, true).await
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Failed> {
        self.lists.as_ref().unwrap_or(&self.writer).read(query).await
    }

    /// Like `read`, for a few rows that are found by key.
    async fn look_up<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Failed> {
        self.lookups.as_ref().unwrap_or(&self.writer).read(query).await
    }
}
