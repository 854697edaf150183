//! The database and the files beside it, as the system sees them.
//!
//! Closing a file drops every lock that SQLite holds on it in this process, so nothing here opens
//! the database once it is connected.

use std::ffi::OsString;
use std::fs::{self, File, Permissions, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use super::error::Problem;

/// Marks a SQLite file as ours, in its header.
pub const APPLICATION_ID: [u8; 4] = *b"CARD";
/// What follows the database's name in that of its write-ahead log.
const LOG: &str = "-wal";
const LOCK: &str = "-lock";
/// The endings of the database and of every file that may lie beside it.
const ALL: [&str; 5] = ["", LOG, "-shm", "-journal", LOCK];

/// SQLite follows links, and keeps its other files beside the real one.
pub fn beside(path: &Path, ending: &str) -> PathBuf {
    with_ending(&path.canonicalize().unwrap_or_else(|_| path.to_owned()), ending)
}

pub fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(ending);
    name.into()
}

/// Whether there are commits that the database itself may lack.
pub fn has_log(path: &Path) -> bool {
    fs::metadata(beside(path, LOG)).is_ok_and(|log| log.len() > 0)
}

/// Looks at the file without SQLite, which may write to one that it only opens.
/// A missing or empty file has no header, and any other must have ours.
pub fn has_header(path: &Path) -> Result<bool, Problem> {
    for file in ALL.map(|ending| beside(path, ending)) {
        // Opening a FIFO would wait for ever.
        if fs::metadata(&file).is_ok_and(|found| !found.is_file()) {
            return Err(Problem::NotAFile(file.display().to_string()));
        }
    }
    let mut header = Vec::new();
    match File::open(path) {
        Ok(file) => file.take(100).read_to_end(&mut header)?,
        Err(error) if error.kind() == ErrorKind::NotFound => 0,
        Err(error) => return Err(error.into()),
    };
    if header.is_empty() {
        return Ok(false);
    }
    if !header.starts_with(b"SQLite format 3\0") || header.get(68..72) != Some(&APPLICATION_ID) {
        return Err(Problem::Foreign);
    }
    // A backup has never had a log, but SQLite would apply any that it found.
    let uses_log = header[18] == 2;
    if !uses_log && has_log(path) { Err(Problem::StaleLog) } else { Ok(true) }
}

/// SQLite would open such a file for reading, and say nothing until the first write.
pub fn refuse_read_only(path: &Path) -> Result<(), Problem> {
    let is_refused = |ending: &&str| {
        File::options().write(true).open(beside(path, ending)).is_err_and(|error| {
            matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
        })
    };
    if ALL.iter().any(is_refused) { Err(Problem::ReadOnly) } else { Ok(()) }
}

/// Opens a file to write it. A new one is its owner's alone, as are those that SQLite adds to it.
pub fn open_or_create(path: &Path) -> io::Result<File> {
    File::options().append(true).create(true).mode(0o600).open(path)
}

/// Shuts out other users, since whoever reads the SSH host key can pose as the server.
pub fn make_private(path: &Path) {
    for file in ALL.map(|ending| beside(path, ending)) {
        if let Ok(mode) = fs::metadata(&file).map(|found| found.mode())
            && mode & 0o077 != 0
            && let Err(error) = fs::set_permissions(&file, Permissions::from_mode(mode & 0o700))
        {
            tracing::warn!(file = %file.display(), %error, "others can read this. Use chmod 600");
        }
    }
}

/// Locks a file beside the database, since a lock on the database itself would upset SQLite's.
pub fn lock(path: &Path) -> Result<File, Problem> {
    let file = open_or_create(&beside(path, LOCK))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Problem::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// The database and the log that a server has open. Should either be deleted or replaced, SQLite
/// would go on writing where no restart will look.
pub struct OpenFiles {
    database: (PathBuf, u64),
    log: (PathBuf, u64),
}

impl OpenFiles {
    pub fn at(path: &Path) -> io::Result<Self> {
        let identify = |file: PathBuf| fs::metadata(&file).map(|found| (file, found.ino()));
        Ok(Self { database: identify(beside(path, ""))?, log: identify(beside(path, LOG))? })
    }

    pub fn are_in_place(&self) -> bool {
        [&self.database, &self.log]
            .iter()
            .all(|(file, inode)| fs::metadata(file).is_ok_and(|found| found.ino() == *inode))
    }

    pub fn log_bytes(&self) -> u64 {
        fs::metadata(&self.log.0).map_or(0, |log| log.len())
    }
}
