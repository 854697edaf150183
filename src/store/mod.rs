//! Registered players in SQLite.
//!
//! [`Store`] is the server's handle: threads of its own write and read, so no runtime worker waits
//! for the disk. [`Database`] is the file itself, which the offline tools open directly.

mod accounts;
mod backup;
mod database;
mod error;
mod files;
mod history;
mod journal;
mod migration;
mod threads;
mod writer;

#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use rusqlite::Connection;

pub use database::{Database, IN_MEMORY};
pub use error::{Failed, OpenError};
use threads::Thread;
use writer::{Shared, Writer};

use crate::game::Name;
use crate::games::Preset;
use crate::records::{Account, Board, KeyHash, PastRound, Ranked};

/// A registered player's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RowId(i64);

#[derive(Clone, Debug, PartialEq)]
pub struct Registration {
    pub name: Name,
    pub key: KeyHash,
    pub first_game: Preset,
    pub accounts: Vec<(Preset, Account)>,
}

/// An account's new totals, and the round that changed them, if one did.
#[derive(Clone, Debug)]
pub struct Update {
    pub player: RowId,
    pub game: Preset,
    pub account: Account,
    pub round: Option<PastRound>,
}

pub struct Store {
    writer: Thread,
    /// For a few rows by key, which so never wait behind a list. In memory, the writer reads too.
    lookups: Option<Thread>,
    lists: Option<Thread>,
    shared: Arc<Shared>,
    journal: Arc<Mutex<journal::Index>>,
}

impl Store {
    /// Opens or creates the database for serving. Also returns the registered names.
    pub fn open(path: &Path) -> Result<(Arc<Self>, Vec<Name>), OpenError> {
        let database = Database::serve(path)?;
        let names = database.read(accounts::names)?;
        Ok((Arc::new(Self::start(database)?), names))
    }

    fn start(database: Database) -> Result<Self, OpenError> {
        let shared = Arc::<Shared>::default();
        let reader = |name| {
            let connection = database.another_connection()?;
            Ok(connection.map(|db| Thread::reader(name, db, Arc::clone(&shared))))
        };
        let (lookups, lists) = (reader("store-lookups")?, reader("store-lists")?);
        let writer = Thread::writer(Writer::new(database, Arc::clone(&shared))?);
        Ok(Self { writer, lookups, lists, shared, journal: Arc::default() })
    }

    /// False from a failed commit until the disk takes a write again.
    pub fn is_healthy(&self) -> bool {
        !self.shared.failing.load(Relaxed) && self.writer.is_running()
    }

    /// Registers a player, or gives a registered one a new key. It is on disk when this returns.
    pub async fn register(&self, registration: Registration) -> Result<RowId, Failed> {
        self.write(move |db| accounts::register(db, &registration)).await
    }

    /// Stores all of the updates or none. They are on disk when this returns.
    pub async fn save(&self, updates: Vec<Update>) -> Result<(), Failed> {
        self.write(move |db| {
            for Update { player, game, account, round } in &updates {
                accounts::save(db, *player, *game, account)?;
                round.iter().try_for_each(|round| history::add(db, *player, round))?;
            }
            Ok(())
        })
        .await
    }

    pub async fn find(&self, key: KeyHash) -> Result<Option<(RowId, Registration)>, Failed> {
        self.look_up(move |db| accounts::find(db, key)).await
    }

    /// The best `count` accounts in one game, or in all.
    pub async fn top(
        &self,
        board: Board,
        game: Option<Preset>,
        count: u32,
    ) -> Result<Vec<Ranked>, Failed> {
        self.read(move |db| accounts::top(db, board, game, count)).await
    }

    /// A player's latest rounds, newest first.
    pub async fn history(&self, player: RowId, count: u32) -> Result<Vec<PastRound>, Failed> {
        let journal = Arc::clone(&self.journal);
        self.read(move |db| {
            let mut journal = journal.lock().unwrap_or_else(PoisonError::into_inner);
            history::latest(db, &mut journal, player, count)
        })
        .await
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
        self.writer.write(change).await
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
