//! Commits groups of writes, and keeps the disk in step with the answers when it fails.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use parking_lot::RwLock;
use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::database::{BUSY_TIMEOUT, Database, USUAL_LOG_BYTES};
use super::error::{Failed, OpenError};
use super::fault::Fault;
use super::files::OpenFiles;
use super::formats::version;
use super::journal;

/// How often a failing disk is tried again, and an overgrown log emptied.
pub const UPKEEP_EVERY: Duration = Duration::from_secs(1);
/// How long a write that needs the log's room waits for another program to finish reading.
const WAIT_FOR_READERS: Duration = Duration::from_millis(250);
/// After so many tries that find no room, the rest of a group fails untried.
const TRIES_WITHOUT_ROOM: u32 = 32;

/// A change, and someone who waits to hear of it.
pub trait Write: Send {
    /// Called again whenever the transaction that it was in is tried again.
    fn apply(&mut self, db: &Connection) -> rusqlite::Result<()>;
    /// Whether it deletes something that must not linger in the log.
    fn erases(&self) -> bool;
    fn answer(self: Box<Self>, outcome: Result<(), Failed>);
}

/// What the writer shares with the readers and the store's handle.
#[derive(Default)]
pub struct Shared {
    pub failing: AtomicBool,
    /// Held for each query. Only when no query is under way can the log be emptied.
    pub reading: RwLock<()>,
}

pub struct Writer {
    database: Database,
    /// `None` in memory.
    files: Option<OpenFiles>,
    shared: Arc<Shared>,
    /// The log may hold a transaction that was answered as failed.
    in_doubt: bool,
    /// The log may hold pages with something that has been erased since.
    holds_erased: bool,
    next_upkeep: Instant,
    next_filing: Instant,
}

impl Writer {
    pub fn new(database: Database, shared: Arc<Shared>) -> Result<Self, OpenError> {
        let (files, now) = (database.open_files()?, Instant::now());
        let mut writer = Self {
            database,
            files,
            shared,
            in_doubt: false,
            holds_erased: false,
            next_upkeep: now,
            next_filing: now,
        };
        // The last server may have crashed between an erasure and this.
        writer.erase_log();
        Ok(writer)
    }

    pub fn connection(&self) -> &Connection {
        &self.database.connection
    }

    /// Commits the writes as one, or failing that in halves, so that a bad one fails alone.
    pub fn commit(&mut self, group: Vec<Box<dyn Write>>) {
        let (mut parts, mut tries_without_room, mut any_written) = (vec![group], 0, false);
        while let Some(mut part) = parts.pop() {
            let apply = |db: &Connection| part.iter_mut().try_for_each(|write| write.apply(db));
            let result = self.transact_making_room(apply);
            tries_without_room += u32::from(matches!(result, Err(Fault::NoRoom(_))));
            let outcome = match result {
                Ok(()) => Ok(()),
                Err(Fault::NoRoom(_) | Fault::Refused(_))
                    if part.len() > 1 && tries_without_room < TRIES_WITHOUT_ROOM =>
                {
                    parts.extend([part.split_off(part.len() / 2), part]);
                    continue;
                }
                Err(fault) => {
                    tracing::error!(error = %fault, changes = part.len(), "cannot write to the database");
                    Err(self.give_up(&fault))
                }
            };
            if outcome.is_ok() && part.iter().any(|write| write.erases()) {
                self.erase_log();
            }
            any_written |= outcome.is_ok();
            self.shared.failing.store(!any_written || self.in_doubt, Relaxed);
            part.into_iter().for_each(|write| write.answer(outcome));
        }
        if !any_written {
            // A small trial write may succeed where these failed, so it is not made at once.
            self.next_upkeep = Instant::now() + UPKEEP_EVERY;
        }
        self.file_journal();
    }

    /// Whether `keep_up` has work to do even if nobody writes.
    pub fn needs_upkeep(&self) -> bool {
        self.shared.failing.load(Relaxed) || self.holds_erased || self.log_is_overgrown()
    }

    pub fn keep_up(&mut self) {
        if Instant::now() < self.next_upkeep {
            return;
        }
        self.next_upkeep = Instant::now() + UPKEEP_EVERY;
        if (self.holds_erased || self.log_is_overgrown()) && self.empty_log(Duration::ZERO) {
            self.holds_erased = false;
        }
        if self.shared.failing.load(Relaxed) {
            // Real writes may be about to queue, so the trial waits for nobody's lock.
            let works = self.waiting(Duration::ZERO, |_| self.transact_making_room(touch).is_ok());
            if works {
                tracing::info!("the database can be written again");
                self.in_doubt = false;
                self.shared.failing.store(false, Relaxed);
            }
        }
    }

    /// The last chance to cancel a write that is in doubt.
    pub fn close(self) {
        if self.in_doubt && self.transact(touch).is_err() {
            tracing::error!("a write that failed may yet count at the next start");
        }
    }

    /// The next commit takes an unconfirmed one's place in the log, and so cancels it.
    fn give_up(&mut self, fault: &Fault) -> Failed {
        if !matches!(fault, Fault::Unconfirmed(_)) {
            return Failed::Unchanged;
        }
        self.in_doubt = self.transact(touch).is_err();
        if self.in_doubt { Failed::Unknown } else { Failed::Unchanged }
    }

    /// Has a transaction of its own, so that nobody's round waits for it or fails with it.
    fn file_journal(&mut self) {
        if Instant::now() >= self.next_filing
            && journal::is_full(self.connection()) == Ok(true)
            && let Err(error) = self.transact_making_room(journal::file)
        {
            tracing::warn!(%error, "cannot file the latest rounds under their players");
            self.next_filing = Instant::now() + 10 * UPKEEP_EVERY;
        }
    }

    /// The log can meet a limit on file size, or fill the disk, while the database has room.
    fn transact_making_room(
        &self,
        mut work: impl FnMut(&Connection) -> rusqlite::Result<()>,
    ) -> Result<(), Fault> {
        match self.transact(&mut work) {
            Err(Fault::NoRoom(_)) if self.empty_log(WAIT_FOR_READERS) => self.transact(work),
            result => result,
        }
    }

    fn transact(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<()>,
    ) -> Result<(), Fault> {
        if self.files.as_ref().is_some_and(|files| !files.are_in_place()) {
            return Err(Fault::Moved);
        }
        let refused = |error| Fault::of(error, Fault::Refused);
        let transaction =
            Transaction::new_unchecked(self.connection(), TransactionBehavior::Immediate)
                .map_err(refused)?;
        work(&transaction).map_err(refused)?;
        transaction.commit().map_err(|error| Fault::of(error, Fault::Unconfirmed))
    }

    fn erase_log(&mut self) {
        self.holds_erased = !self.empty_log(Duration::ZERO);
    }

    fn log_is_overgrown(&self) -> bool {
        self.files.as_ref().is_some_and(|files| files.log_bytes() > USUAL_LOG_BYTES)
    }

    /// Copies the log into the database, and cuts it to nothing. Another program's read prevents it.
    fn empty_log(&self, wait: Duration) -> bool {
        let _no_queries = self.shared.reading.write();
        let was_prevented = self.waiting(wait, |db| {
            db.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))
        });
        was_prevented == Ok(false)
    }

    /// Does `work` with another limit on the wait for other programs.
    fn waiting<T>(&self, wait: Duration, work: impl FnOnce(&Connection) -> T) -> T {
        let db = self.connection();
        let _ = db.busy_timeout(wait);
        let result = work(db);
        let _ = db.busy_timeout(BUSY_TIMEOUT);
        result
    }
}

/// Writes a page, and changes nothing.
fn touch(db: &Connection) -> rusqlite::Result<()> {
    db.pragma_update(None, "user_version", version::LATEST)
}
