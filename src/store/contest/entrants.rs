//! The entrants and their results, without their rows of the class list.

use jiff::Timestamp;
use rusqlite::{Connection, Result, Row};

use crate::classroom::{Entrant, Score, Standings};
use crate::store::columns::{parse, unreadable};
use crate::store::moderation::NOT_BANNED;
use crate::store::{Failed, Store};

impl Store {
    pub async fn standings(&self) -> Result<Standings, Failed> {
        // Ties stay in this order, which so must not give away that of the class list.
        self.read(|db| standings(db, "alias")).await
    }
}

pub fn standings(db: &Connection, order: &str) -> Result<Standings> {
    let from = "SELECT entrants.*, kind, finished, cost, mistakes FROM entrants
                LEFT JOIN attempts ON attempts.player = entrants.player AND number = counted";
    Ok(Standings::of_attempts(&select(db, from, order)?))
}

/// `from` has the columns of `entrants`, and of the attempt that counts.
pub fn select(db: &Connection, from: &str, order: &str) -> Result<Vec<Entrant>> {
    let entrant = |row: &Row<'_>| {
        Ok(Entrant {
            row: row.get(0)?,
            player: row.get(1)?,
            alias: row.get(2)?,
            is_banned: row.get(3)?,
            attempts: row.get(4)?,
            score: score(row, 5)?,
        })
    };
    db.prepare_cached(&format!(
        "SELECT player, name, alias, NOT {NOT_BANNED}, attempts, kind, finished, cost, mistakes
         FROM ({from}) JOIN players ON id = player ORDER BY {order}"
    ))?
    .query_map([], entrant)?
    .collect()
}

/// Reads kind, finished, cost and mistakes, from the column `first` on.
pub fn score(row: &Row<'_>, first: usize) -> Result<Option<Score>> {
    let Some(finished) = time(row, first + 1)? else { return Ok(None) };
    let kind = parse(row.get_ref(first)?.as_str()?)?;
    Ok(Some(Score { kind, finished, cost: row.get(first + 2)?, mistakes: row.get(first + 3)? }))
}

pub fn time(row: &Row<'_>, column: usize) -> Result<Option<Timestamp>> {
    row.get::<_, Option<i64>>(column)?.map(Timestamp::from_second).transpose().map_err(unreadable)
}
