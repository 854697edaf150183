//! Opens a database to change it, which first brings it to the latest format.

use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;

use super::database::{Database, IN_MEMORY, USUAL_LOG_BYTES, check, connect};
use super::error::{OpenError, Problem, about};
use super::files;
use super::formats::{migration, version};

/// A busy server lets go of the lock only for moments, so a tool tries for longer.
const TOOLS_BUSY_TIMEOUT: Duration = Duration::from_secs(30);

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
            let is_older = version::of(&connection)? < version::LATEST;
            let no_server = is_older.then(|| files::lock(path)).transpose()?;
            files::make_private(path);
            connection.busy_timeout(TOOLS_BUSY_TIMEOUT)?;
            Ok(Self { connection, path: path.to_owned(), _lock: no_server })
        });
        Ok(Self { _lock: None, ..opened?.made_ready()? })
    }

    /// Migrates an older file, with a copy of it left beside it for the older program.
    fn made_ready(self) -> Result<Self, OpenError> {
        let from = self.read(version::of)?;
        let copy = files::beside(&self.path, &format!(".format-{from}"));
        let is_older = (1..version::LATEST).contains(&from);
        if is_older && !copy.exists() {
            self.back_up(&copy)?;
        }
        about(&self.path, || Ok(prepare_to_write(&self.connection)?))?;
        if is_older {
            tracing::info!(from, to = version::LATEST, backup = %copy.display(), "migrated the database");
        }
        Ok(self)
    }
}

fn connect_to_write(path: &Path) -> Result<Connection, Problem> {
    files::has_header(path)?;
    files::refuse_read_only(path)?;
    files::open_or_create(path)?;
    let connection = connect(path)?;
    check(&connection)?;
    Ok(connection)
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
    version::of(connection).map(drop)
}
