use rusqlite::ffi::{SQLITE_FULL, SQLITE_IOERR_WRITE};
use rusqlite::{Error, ErrorCode};

/// Why a transaction did not commit.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("the database or its -wal file has been moved or deleted")]
    Moved,
    #[error(transparent)]
    Locked(Error),
    #[error(transparent)]
    NoRoom(Error),
    /// One of its statements failed.
    #[error(transparent)]
    Refused(Error),
    /// It may be whole in the log, where the recovery after a crash would find it.
    #[error(transparent)]
    Unconfirmed(Error),
}

impl Fault {
    pub fn of(error: Error, otherwise: fn(Error) -> Self) -> Self {
        match error.sqlite_error() {
            Some(cause) if cause.code == ErrorCode::DatabaseBusy => Self::Locked(error),
            Some(cause)
                if matches!(cause.extended_code.get(), SQLITE_FULL | SQLITE_IOERR_WRITE) =>
            {
                Self::NoRoom(error)
            }
            _ => otherwise(error),
        }
    }
}
