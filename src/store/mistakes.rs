//! The deals that each registered player has misplayed.

use rusqlite::{Connection, OptionalExtension, Result, params};

use super::{Failed, Store};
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
            let json = serde_json::json!(all).to_string();
            db.execute("UPDATE players SET misplays = ? WHERE id = ?", params![json, player.0])
                .map(drop)
        })
        .await
    }
}

fn get(db: &Connection, player: RowId) -> Result<Vec<Problem>> {
    let query = "SELECT misplays FROM players WHERE id = ? AND misplays NOTNULL";
    let json: Option<String> = db.query_one(query, [player.0], |row| row.get(0)).optional()?;
    Ok(json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default())
}
