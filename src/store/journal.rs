//! Where new rounds wait to be filed under their players.
//!
//! Filed straight away, every round would cost a page of the disk. So a round is appended to the
//! `journal`, where a page takes dozens, and a full journal is moved to `history` at once.

use rusqlite::{Connection, Result};

use super::Sql;
use crate::records::KEPT_ROUNDS;

/// The rounds in a full journal.
pub const FULL: i64 = 8192;

pub fn is_full(db: &Connection) -> Result<bool> {
    db.value("SELECT coalesce(max(rowid), 0) >= ? FROM journal", [FULL])
}

pub fn file(db: &Connection) -> Result<()> {
    db.execute_batch(&format!(
        "REPLACE INTO history SELECT number % {KEPT_ROUNDS}, * FROM journal
         ORDER BY player, number;
         DELETE FROM journal;"
    ))
}
