//! A connection to the database, and what the file must be before it is trusted.

use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, Transaction, TransactionBehavior};

use super::error::{OpenError, Problem, about};
use super::files::{self, OpenFiles};
use super::migration;

/// The `--db` value that keeps nothing past the end of the process.
pub const IN_MEMORY: &str = ":memory:";
/// How long a write waits for another program's lock before its round is void.
pub const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
/// A busy server lets go of the lock only for moments, so a tool tries for longer.
const TOOLS_BUSY_TIMEOUT: Duration = Duration::from_secs(30);
/// A little over the 4,096 pages at which the log is copied into the database and starts again.
pub const USUAL_LOG_BYTES: u64 = 17 << 20;

pub struct Database {
    connection: Connection,
    path: PathBuf,
    /// Held while serving. The system releases it however the process ends.
    _lock: Option<File>,
}

impl Database {
    /// Opens the file for a server, and creates or migrates it. A refused file is left as it was.
    pub(super) fn serve(path: &Path) -> Result<Self, OpenError> {
        about(path, || {
            let (connection, lock) = if path == IN_MEMORY {
                (Connection::open_in_memory()?, None)
            } else {
                let connection = connect_to_write(path)?;
                let lock = files::lock(path)?;
                files::make_private(path);
                (connection, Some(lock))
            };
            Ok(Self { connection, path: path.to_owned(), _lock: lock })
        })?
        .made_ready()
    }

    /// Opens the file to change it, whether or not a server is using it, and creates or migrates it.
    pub fn amend(path: &Path) -> Result<Self, OpenError> {
        let opened = about(path, || {
            let connection = connect_to_write(path)?;
            // An older server would go on writing its own format.
            let is_older = migration::format(&connection)? < migration::LATEST;
            let no_server = is_older.then(|| files::lock(path)).transpose()?;
            files::make_private(path);
            connection.busy_timeout(TOOLS_BUSY_TIMEOUT)?;
            Ok(Self { connection, path: path.to_owned(), _lock: no_server })
        });
        Ok(Self { _lock: None, ..opened?.made_ready()? })
    }

    /// Migrates an older file, with a copy of it left beside it for the older program.
    fn made_ready(self) -> Result<Self, OpenError> {
        let from = self.read(migration::format)?;
        let copy = files::beside(&self.path, &format!(".format-{from}"));
        let is_older = (1..migration::LATEST).contains(&from);
        if is_older && !copy.exists() {
            self.back_up(&copy)?;
        }
        about(&self.path, || Ok(prepare_to_write(&self.connection)?))?;
        if is_older {
            tracing::info!(from, to = migration::LATEST, backup = %copy.display(), "migrated the database");
        }
        Ok(self)
    }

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

    pub(super) fn connection(&self) -> &Connection {
        &self.connection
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

fn connect(path: &Path) -> Result<Connection, Problem> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // An absolute path cannot be mistaken for a `file:` URI.
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(128);
    Ok(connection)
}

fn connect_to_write(path: &Path) -> Result<Connection, Problem> {
    files::has_header(path)?;
    files::refuse_read_only(path)?;
    files::open_or_create(path)?;
    let connection = connect(path)?;
    check(&connection)?;
    Ok(connection)
}

/// SQLite's readers share a `-shm` file with the server. Where there is none and this user cannot
/// make one, there is no server either, and the database can be read without.
fn connect_to_read(path: &Path, has_log: bool) -> Result<Connection, Problem> {
    let shared = connect(path)?;
    // Reading a read-only database would leave read-only files beside it, to stop the next server.
    if has_log || !shared.is_readonly(MAIN_DB)? {
        match migration::format(&shared).map_err(|error| error.sqlite_error_code()) {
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

fn check(connection: &Connection) -> Result<(), Problem> {
    // Closing a refused file must not write its log into it.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let format = migration::format(connection)?;
    if format > migration::LATEST {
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

fn prepare_to_write(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;
         PRAGMA temp_store = MEMORY;",
    )?;
    migration::migrate(connection)?;
    connection.execute_batch(&format!(
        "PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 4096;
         PRAGMA journal_size_limit = {USUAL_LOG_BYTES};"
    ))?;
    // The first read is what opens the log.
    migration::format(connection).map(drop)
}
