//! Registered players in SQLite.
//!
//! [`Store`] is the server's handle: one thread writes and another reads, so no runtime worker
//! waits for the disk. [`Database`] is the file itself, which the offline tools open directly.

mod accounts;
mod database;
mod history;
mod worker;

#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;
use std::thread::JoinHandle;

use rusqlite::Connection;
use tokio::sync::{mpsc, oneshot};

pub use database::{Database, OpenError};
use worker::{Change, Job};

use crate::game::Name;
use crate::games::Preset;
use crate::records::{Account, Board, KeyHash, PastRound, Ranked};

/// The `--db` value that keeps nothing past the end of the process.
pub const IN_MEMORY: &str = ":memory:";

/// A registered player's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// The store could not do what was asked, and changed nothing. The cause is in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failed;

pub struct Store {
    writer: mpsc::Sender<Job>,
    reader: mpsc::Sender<Job>,
    threads: std::sync::Mutex<Vec<JoinHandle<()>>>,
}

impl Store {
    /// Opens or creates the database for serving. Also returns the registered names.
    pub fn open(path: &Path) -> Result<(Arc<Self>, Vec<Name>), OpenError> {
        let database = Database::serve(path)?;
        let names =
            accounts::names(database.connection()).map_err(|error| OpenError::at(path, error))?;
        Ok((Arc::new(Self::start(database)?), names))
    }

    fn start(database: Database) -> Result<Self, OpenError> {
        let reader =
            database.second_connection()?.map(|database| worker::spawn("store-reader", database));
        let (writer, writer_thread) = worker::spawn("store-writer", database);
        let (reader, reader_thread) = reader.unzip();
        let threads = reader_thread.into_iter().chain([writer_thread]).collect::<Vec<_>>().into();
        Ok(Self { reader: reader.unwrap_or_else(|| writer.clone()), writer, threads })
    }

    /// Registers a player, or gives a registered one a new key. It is on disk when this returns.
    pub async fn register(&self, registration: Registration) -> Result<RowId, Failed> {
        self.write(Change::Register(Box::new(registration))).await?.ok_or(Failed)
    }

    /// Stores all of the updates or none. They are on disk when this returns.
    pub async fn save(&self, updates: Vec<Update>) -> Result<(), Failed> {
        self.write(Change::Save(updates)).await.map(drop)
    }

    pub async fn find(&self, key: KeyHash) -> Result<Option<(RowId, Registration)>, Failed> {
        self.read(move |db| accounts::find(db, key)).await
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
        self.read(move |db| history::latest(db, player, count)).await
    }

    /// Finishes what is queued and closes the file, which folds its write-ahead log into it.
    /// It blocks, so it is for after the runtime has stopped.
    pub fn close(&self) {
        let threads = std::mem::take(
            &mut *self.threads.lock().unwrap_or_else(|poisoned| poisoned.into_inner()),
        );
        for (queue, thread) in [&self.reader, &self.writer].into_iter().zip(threads) {
            let _ = queue.blocking_send(Job::Stop);
            let _ = thread.join();
        }
    }

    async fn write(&self, change: Change) -> Result<Option<RowId>, Failed> {
        let (reply, answer) = oneshot::channel();
        self.writer.send(Job::Write(change, reply)).await.map_err(|_| Failed)?;
        answer.await.map_err(|_| Failed)
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Failed> {
        let (reply, answer) = oneshot::channel();
        let job = Job::Read(Box::new(move |db| query(db).map(|found| drop(reply.send(found)))));
        self.reader.send(job).await.map_err(|_| Failed)?;
        answer.await.map_err(|_| Failed)
    }
}
