//! Single values that belong to the whole server.

use rusqlite::{Connection, OptionalExtension, Result};

use super::{Failed, Sql, Store};

pub const HOST_KEY: &str = "host_key";

impl Store {
    /// Stores the SSH host key unless there is one, and returns the one that is kept.
    pub async fn keep_host_key(&self, key: String) -> Result<String, Failed> {
        self.write(move |db| match get(db, HOST_KEY)? {
            Some(kept) => Ok(kept),
            None => set(db, HOST_KEY, &key).map(|()| key.clone()),
        })
        .await
    }
}

pub fn get(db: &Connection, name: &str) -> Result<Option<String>> {
    db.value("SELECT value FROM settings WHERE name = ?", [name]).optional()
}

pub fn set(db: &Connection, name: &str, value: &str) -> Result<()> {
    db.run("REPLACE INTO settings VALUES (?, ?)", [name, value])
}
