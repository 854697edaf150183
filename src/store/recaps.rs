//! Each room's latest rounds, as they were told.

use rusqlite::{Connection, Result, Row};

use super::columns::{json, json_in};
use super::{Failed, Sql, Store};
use crate::records::{Recap, RoomKey, RowId};

impl Store {
    pub async fn recap(&self, room: RoomKey, round: u64) -> Result<Option<Recap>, Failed> {
        let select = "SELECT passages, players FROM recaps JOIN rooms ON id = room WHERE key = ? AND round = ?";
        let recap = move |row: &Row<'_>| {
            let players = json_in::<Vec<i64>>(row, 1)?.into_iter().map(|id| RowId(id).into());
            Ok(Recap { round, players: players.collect(), passages: json_in(row, 0)? })
        };
        self.look_up(move |db| db.one(select, (&room.0, round.cast_signed()), &recap)).await
    }
}

/// It takes the slot of the round that came `kept` before it.
pub fn add(db: &Connection, room: i64, recap: &Recap, kept: u64) -> Result<()> {
    let players: Vec<_> = recap.players.iter().filter_map(|&id| Some(RowId::of(id)?.0)).collect();
    let (slot, round) = ((recap.round % kept).cast_signed(), recap.round.cast_signed());
    db.run(
        "INSERT INTO recaps VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT DO UPDATE SET (round, players, passages) = (?3, ?4, ?5)",
        (room, slot, round, json(&players)?, json(&recap.passages)?),
    )
}
