//! The database file: what it must be before it is trusted, and how it is opened and copied.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::{IN_MEMORY, accounts};
use crate::records::Ranked;

/// Marks a SQLite file as ours, in its header.
const APPLICATION_ID: [u8; 4] = *b"CARD";
/// Step N takes a file from `user_version` N to N + 1. A released step never changes.
const MIGRATIONS: [&str; 1] = [include_str!("schema.sql")];
/// How long a write waits for another program's lock before its round is void.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct OpenError {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("there is no database here. Name the server's with --db")]
    Missing,
    #[error("this is not a cardroom database. Name another file with --db")]
    Foreign,
    #[error("the database is damaged ({0}). Restore a backup, or name another file with --db")]
    Damaged(String),
    #[error("the database has format {0}, from a newer cardroom. Upgrade cardroom to open it")]
    Newer(u32),
    #[error(
        "another cardroom is already serving this database. Stop it, or name another file with --db"
    )]
    InUse,
    #[error("the file already exists. Name a new file for the backup")]
    Exists,
    #[error("{0}. Check that the folder exists, has room and may be written")]
    System(String),
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::System(error.to_string())
    }
}

impl From<rusqlite::Error> for Problem {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            // Without a code, a value could not be read. `Unknown` is a missing table or column.
            None
            | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) => {
                Self::Damaged(error.to_string())
            }
            Some(_) => Self::System(error.to_string()),
        }
    }
}

impl OpenError {
    pub(super) fn at(path: &Path, error: rusqlite::Error) -> Self {
        Self { path: path.to_owned(), problem: error.into() }
    }
}

fn about<T>(path: &Path, work: impl FnOnce() -> Result<T, Problem>) -> Result<T, OpenError> {
    work().map_err(|problem| OpenError { path: path.to_owned(), problem })
}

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
                has_header(path)?;
                let connection = connect(path, OpenFlags::SQLITE_OPEN_CREATE)?;
                check(&connection)?;
                (connection, Some(lock(path)?))
            };
            migrate(&connection)?;
            connection.execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
                 PRAGMA cache_size = -16384; PRAGMA wal_autocheckpoint = 4096;
                 PRAGMA temp_store = MEMORY;",
            )?;
            Ok(Self { connection, path: path.to_owned(), _lock: lock })
        })
    }

    /// Opens an existing file to read it, whether or not a server is using it.
    pub fn inspect(path: &Path) -> Result<Self, OpenError> {
        about(path, || {
            if !has_header(path)? {
                return Err(Problem::Missing);
            }
            let connection = connect(path, OpenFlags::empty())?;
            check(&connection)?;
            Ok(Self { connection, path: path.to_owned(), _lock: None })
        })
    }

    /// Another connection to the same file. A database in memory can have only the one.
    pub(super) fn second_connection(&self) -> Result<Option<Self>, OpenError> {
        if self.path == Path::new(IN_MEMORY) {
            return Ok(None);
        }
        let connection = about(&self.path, || connect(&self.path, OpenFlags::empty()))?;
        Ok(Some(Self { connection, path: self.path.clone(), _lock: None }))
    }

    pub(super) fn connection(&self) -> &Connection {
        &self.connection
    }

    /// Every account, and a new one for each player who has yet to play.
    pub fn accounts(&self) -> Result<Vec<Ranked>, OpenError> {
        about(&self.path, || Ok(accounts::all(&self.connection)?))
    }

    /// Writes a consistent copy to a new file, which appears whole or not at all.
    pub fn back_up(&self, target: &Path) -> Result<(), OpenError> {
        let draft = with_suffix(target, &format!(".{}.partial", std::process::id()));
        let written = about(target, || {
            if target.symlink_metadata().is_ok() {
                return Err(Problem::Exists);
            }
            // Created here, because SQLite's error would name the draft instead of the target.
            File::create(&draft)?;
            let name = std::path::absolute(&draft)?;
            self.connection.execute("VACUUM INTO ?1", [name.to_string_lossy()])?;
            File::open(&draft)?.sync_all()?;
            Ok(fs::rename(&draft, target)?)
        });
        let _ = fs::remove_file(draft);
        written
    }
}

/// Looks at the file without SQLite, which may write to one that it only opens.
/// A missing or empty file has no header, and any other must have ours.
fn has_header(path: &Path) -> Result<bool, Problem> {
    let mut header = Vec::new();
    match File::open(path) {
        Ok(file) => file.take(100).read_to_end(&mut header)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => 0,
        Err(error) => return Err(error.into()),
    };
    let ours =
        header.starts_with(b"SQLite format 3\0") && header.get(68..72) == Some(&APPLICATION_ID);
    if ours || header.is_empty() { Ok(ours) } else { Err(Problem::Foreign) }
}

fn connect(path: &Path, flags: OpenFlags) -> Result<Connection, Problem> {
    let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // An absolute path cannot be mistaken for a `file:` URI.
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    Ok(connection)
}

fn version(connection: &Connection) -> rusqlite::Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

fn check(connection: &Connection) -> Result<(), Problem> {
    // Closing a refused file must not write its log into it.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let version = version(connection)?;
    if version as usize > MIGRATIONS.len() {
        return Err(Problem::Newer(version));
    }
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(Problem::Damaged(verdict.replace('\n', " ")));
    }
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    Ok(())
}

fn migrate(connection: &Connection) -> Result<(), Problem> {
    let id = i32::from_be_bytes(APPLICATION_ID);
    for (step, version) in MIGRATIONS.iter().zip(1..).skip(version(connection)? as usize) {
        connection.execute_batch(&format!(
            "BEGIN; {step} PRAGMA application_id = {id}; PRAGMA user_version = {version}; COMMIT;"
        ))?;
    }
    Ok(())
}

/// Locks a file beside the database, since a lock on the database itself would upset SQLite's.
fn lock(path: &Path) -> Result<File, Problem> {
    let file = File::create(with_suffix(&path.canonicalize()?, "-lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Problem::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(suffix);
    name.into()
}
