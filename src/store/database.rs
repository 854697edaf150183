//! A connection to the database, and what the file must be before it is trusted.

use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, Transaction, TransactionBehavior};

use super::error::{OpenError, Problem, about};
use super::files::{self, OpenFiles};
use super::formats::version;

/// The `--db` value that keeps nothing past the end of the process.
pub const IN_MEMORY: &str = ":memory:";
/// How long a write waits for another program's lock before its round is void.
pub const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
/// A little over the 4,096 pages at which the log is copied into the database and starts again.
pub const USUAL_LOG_BYTES: u64 = 17 << 20;

pub struct Database {
    pub(super) connection: Connection,
    pub(super) path: PathBuf,
    /// Held while serving. The system releases it however the process ends.
    pub(super) _lock: Option<File>,
}

impl Database {
    /// Opens an existing file to read it, whether or not a server is using it.
    pub fn inspect(path: &Path) -> Result<Self, OpenError> {
        about(path, || {
            if !files::has_header(path)? {
                return Err(Problem::Missing);
            }
            let has_log = files::has_log(path);
            let connection = connect_to_read(path, has_log)?;
            check(&connection)?;
            // A log that was there stays as it is, and the empty one that reading makes is removed.
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
            Ok(Self { connection, path: path.to_owned(), _lock: None })
        })
    }

    /// Another connection to the same file. A database in memory can have only the one.
    pub(super) fn another_connection(&self) -> Result<Option<Connection>, OpenError> {
        let connect = || about(&self.path, || connect(&self.path));
        self.is_on_disk().then(connect).transpose()
    }

    pub(super) fn open_files(&self) -> Result<Option<OpenFiles>, OpenError> {
        let identify = || about(&self.path, || Ok(OpenFiles::at(&self.path)?));
        self.is_on_disk().then(identify).transpose()
    }

    fn is_on_disk(&self) -> bool {
        self.path != Path::new(IN_MEMORY)
    }

    /// Runs `query` on the database as it is at one moment.
    pub(super) fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, OpenError> {
        about(&self.path, || Ok(at_one_moment(&self.connection, query)?))
    }

    /// Makes all of `change` or none.
    pub(super) fn write<T>(
        &self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, OpenError> {
        about(&self.path, || {
            let transaction =
                Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
            let result = change(&transaction)?;
            transaction.commit()?;
            Ok(result)
        })
    }
}

pub fn at_one_moment<T>(
    db: &Connection,
    query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    let snapshot = db.unchecked_transaction()?;
    query(&snapshot)
}

pub fn connect(path: &Path) -> Result<Connection, Problem> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // An absolute path cannot be mistaken for a `file:` URI.
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(128);
    Ok(connection)
}

/// SQLite's readers share a `-shm` file with the server. Where there is none and this user cannot
/// make one, there is no server either, and the database can be read without.
fn connect_to_read(path: &Path, has_log: bool) -> Result<Connection, Problem> {
    let shared = connect(path)?;
    // Reading a read-only database would leave read-only files beside it, to stop the next server.
    if has_log || !shared.is_readonly(MAIN_DB)? {
        match version::of(&shared).map_err(|error| error.sqlite_error_code()) {
            Err(Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen)) => {}
            _ => return Ok(shared),
        }
    }
    let path = std::path::absolute(path)?;
    let escaped: String = path.as_os_str().as_bytes().iter().map(|b| format!("%{b:02x}")).collect();
    let options = if has_log { "vfs=unix-none" } else { "immutable=1" };
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let alone = Connection::open_with_flags(format!("file:{escaped}?{options}"), flags)?;
    alone.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    Ok(alone)
}

pub fn check(connection: &Connection) -> Result<(), Problem> {
    // Closing a refused file must not write its log into it.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let format = version::of(connection)?;
    if format > version::LATEST {
        return Err(Problem::Newer(format));
    }
    connection.pragma_update(None, "cache_size", -16384)?;
    // `quick_check` would not compare the indexes with their tables.
    let verdict: String =
        connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(Problem::Damaged(verdict.replace('\n', " ")));
    }
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    Ok(())
}
