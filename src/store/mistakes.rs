//! The deals that each registered player has misplayed.

use rusqlite::{Connection, Result, Row};

use super::columns::{json, json_in};
use super::{Failed, Sql, Store};
use crate::engine::Problem;
use crate::records::RowId;

impl Store {
    /// Oldest first.
    pub async fn mistakes(&self, player: RowId) -> Result<Vec<Problem>, Failed> {
        self.read(move |db| get(db, player)).await
    }

    pub async fn add_mistakes(&self, player: RowId, more: Vec<Problem>) -> Result<(), Failed> {
        self.write(move |db| {
            let mut all = get(db, player)?;
            Problem::add_to(&mut all, &more);
            db.run("UPDATE players SET misplays = ? WHERE id = ?", (json(&all)?, player))
        })
        .await
    }
}

fn get(db: &Connection, player: RowId) -> Result<Vec<Problem>> {
    let read = |row: &Row<'_>| Ok(json_in(row, 0).unwrap_or_default());
    Ok(db.one("SELECT misplays FROM players WHERE id = ?", [player], &read)?.unwrap_or_default())
}
