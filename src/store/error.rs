//! Why a database could not be opened, read or written.

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

/// The store could not do what was asked, as a player is told it. The cause is in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failed {
    /// Nothing was written.
    #[error("the server cannot use its database just now. Try again later")]
    Unchanged,
    /// The disk took the write without confirming it, and has yet to confirm that it is
    /// cancelled. It does not count, unless the server crashes before the disk recovers.
    #[error(
        "the disk is failing, so whether that was stored is unknown. It does not count, unless \
         the server crashes before the disk recovers"
    )]
    Unknown,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct OpenError {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("there is no database here. Name the server's with --db")]
    Missing,
    #[error("this is not a cardroom database. Name another file with --db")]
    Foreign,
    #[error("{0} is not an ordinary file. Name a database file with --db")]
    NotAFile(String),
    #[error("the database is damaged ({0}). Restore a backup, or name another file with --db")]
    Damaged(String),
    #[error(
        "the -wal file beside this restored backup is from the database that it replaced. \
         Move the -wal and -shm files away"
    )]
    StaleLog,
    #[error("the database has format {0}, from a newer cardroom. Upgrade cardroom to open it")]
    Newer(u32),
    #[error(
        "another cardroom is already serving this database. Stop it, or name another file with --db"
    )]
    InUse,
    #[error(
        "the database cannot be written. Let this user write it, its folder, and any -wal and \
         -shm files beside it"
    )]
    ReadOnly,
    #[error("another program has the database locked. Close that program, and try again")]
    Locked,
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
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            Some(ErrorCode::DatabaseBusy) => Self::Locked,
            Some(_) => Self::System(error.to_string()),
        }
    }
}

/// Does `work`, and names `path` in its error.
pub fn about<T>(path: &Path, work: impl FnOnce() -> Result<T, Problem>) -> Result<T, OpenError> {
    work().map_err(|problem| OpenError { path: path.to_owned(), problem })
}
