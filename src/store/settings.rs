//! Single values that belong to the whole server.

use rusqlite::{Connection, OptionalExtension, Result};

use super::{Failed, Store};

pub const HOST_KEY: &str = "host_key";

impl Store {
    /// Stores the SSH host key unless there is one, and returns the one that is kept.
    pub async fn keep_host_key(&self, key: String) -> Result<String, Failed> {
        self.write(move |db| {
            db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (HOST_KEY, &key))?;
            Ok(get(db, HOST_KEY)?.unwrap_or_else(|| key.clone()))
        })
        .await
    }
}

pub fn get(db: &Connection, name: &str) -> Result<Option<String>> {
    db.query_one("SELECT value FROM settings WHERE name = ?", [name], |row| row.get(0)).optional()
}
