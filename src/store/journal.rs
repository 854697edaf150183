//! Where new rounds wait to be filed under their players.
//!
//! Filed straight away, every round would cost a page of the disk. So a round is appended to the
//! `journal`, where a page takes dozens, and a full journal is moved to `history` at once.

use std::collections::HashMap;

use rusqlite::{Connection, Result, params};

use crate::records::{KEPT_ROUNDS, RowId};

/// The rounds in a full journal.
pub const FULL: i64 = 8192;

pub fn is_full(db: &Connection) -> Result<bool> {
    db.prepare_cached("SELECT coalesce(max(rowid), 0) >= ? FROM journal")?
        .query_one([FULL], |row| row.get(0))
}

pub fn file(db: &Connection) -> Result<()> {
    db.execute_batch(&format!(
        "REPLACE INTO history SELECT number % {KEPT_ROUNDS}, * FROM journal
         ORDER BY player, number;
         DELETE FROM journal;"
    ))
}

/// Each player's rows in the journal. An index on the disk would cost the pages that the journal
/// saves, so the reader keeps this one, and looks at each new row once.
#[derive(Default)]
pub struct Index {
    rows: HashMap<RowId, Vec<i64>>,
    /// The last row seen, with its player and number.
    last: (i64, i64, u32),
}

impl Index {
    /// Oldest first.
    pub fn rows_of(&mut self, db: &Connection, player: RowId) -> Result<&[i64]> {
        let mut same = db.prepare_cached(
            "SELECT 1 FROM journal WHERE rowid = ? AND player = ? AND number = ?",
        )?;
        if !same.exists(params![self.last.0, self.last.1, self.last.2])? {
            // That row has been filed or deleted, so the numbers up to it may be in use again.
            *self = Self::default();
        }
        let mut newer =
            db.prepare_cached("SELECT rowid, player, number FROM journal WHERE rowid > ?")?;
        for row in newer.query_map([self.last.0], |row| row.try_into())? {
            self.last = row?;
            self.rows.entry(RowId(self.last.1)).or_default().push(self.last.0);
        }
        Ok(self.rows.get(&player).map_or(&[], Vec::as_slice))
    }
}
