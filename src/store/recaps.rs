//! Each room's latest rounds, as they were told.

use rusqlite::{Connection, OptionalExtension, Result};

use super::columns::{json, json_in};
use super::{Failed, Store};
use crate::records::{Recap, RoomKey, RowId};

impl Store {
    pub async fn recap(&self, room: RoomKey, round: u64) -> Result<Option<Recap>, Failed> {
        self.look_up(move |db| {
            db.prepare_cached(
                "SELECT passages, players FROM recaps JOIN rooms ON id = room WHERE key = ? AND round = ?",
            )?
            .query_one((&room.0, round.cast_signed()), |row| {
                let players = json_in::<Vec<i64>>(row, 1)?.into_iter().map(|id| RowId(id).into());
Ok(Recap { round, players: players.collect(), passages: json_in(row, 0)? })
            })
            .optional()
        })
        .await
    }
}

/// It takes the slot of the round that came `kept` before it.
pub fn add(db: &Connection, room: i64, recap: &Recap, kept: u64) -> Result<()> {
    let players: Vec<_> = recap.players.iter().filter_map(|&id| Some(RowId::of(id)?.0)).collect();
    let (slot, round) = ((recap.round % kept).cast_signed(), recap.round.cast_signed());
    db.prepare_cached(
        "INSERT INTO recaps VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT DO UPDATE SET (round, players, passages) = (?3, ?4, ?5)",
    )?
    .execute((room, slot, round, json(&players)?, json(&recap.passages)?))
    .map(drop)
}
