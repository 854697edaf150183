//! Which format a file has.

use rusqlite::{Connection, Result};

/// The format that this program writes.
pub const LATEST: u32 = 3;

/// 0 for a file with nothing in it yet.
pub fn of(db: &Connection) -> Result<u32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}
