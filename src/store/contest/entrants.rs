//! The entrants and their results, without their rows of the class list.

use jiff::Timestamp;
use rusqlite::{Connection, Result, Row};

use super::leagues;
use crate::classroom::{Entrant, Score, Standings};
use crate::games::Rules;
use crate::store::columns::{unreadable, word};
use crate::store::moderation::NOT_BANNED;
use crate::store::{Failed, Sql, Store};

/// Who is to read the standings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// Is shown the latest finished league, and ties in the order of the class list.
    Teacher,
    /// Follows a league as it is played. The order of ties must not give an alias away.
    Public,
}

impl Store {
    pub async fn standings(&self) -> Result<Standings, Failed> {
        self.read(|db| standings(db, Reader::Public)).await
    }
}

pub fn standings(db: &Connection, reader: Reader) -> Result<Standings> {
    let entrants = all(db, if reader == Reader::Teacher { "player" } else { "alias" })?;
    let rules = db.one("SELECT rules FROM contest", [], &|row| word(row, 0))?;
    Ok(if let Some(Rules::Holdem(_)) = rules {
        let league = leagues::latest(db, reader == Reader::Teacher)?;
        Standings::of_league(&entrants, league.unwrap_or_default())
    } else {
        Standings::of_attempts(&entrants)
    })
}

pub fn all(db: &Connection, order: &str) -> Result<Vec<Entrant>> {
    let from = "SELECT entrants.*, kind, finished, cost, mistakes FROM entrants
                LEFT JOIN attempts ON attempts.player = entrants.player AND number = counted";
    select(db, from, order)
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
    let select = format!(
        "SELECT player, name, alias, NOT {NOT_BANNED}, attempts, kind, finished, cost, mistakes
         FROM ({from}) JOIN players ON id = player ORDER BY {order}"
    );
    db.all(&select, [], &entrant)
}

/// Reads kind, finished, cost and mistakes, from the column `first` on.
pub fn score(row: &Row<'_>, first: usize) -> Result<Option<Score>> {
    let Some(finished) = time(row, first + 1)? else { return Ok(None) };
    let kind = word(row, first)?;
    Ok(Some(Score { kind, finished, cost: row.get(first + 2)?, mistakes: row.get(first + 3)? }))
}

pub fn time(row: &Row<'_>, column: usize) -> Result<Option<Timestamp>> {
    row.get::<_, Option<i64>>(column)?.map(Timestamp::from_second).transpose().map_err(unreadable)
}
