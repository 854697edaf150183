//! Reads the values that several tables have.

use std::str::FromStr;

use rusqlite::types::{Assign, FromSql, FromSqlResult, Type, ValueRef};
use rusqlite::{Error, Result, Row, ToSql};

use crate::engine::{Name, Net};
use crate::records::{RowId, Tally};

impl ToSql for RowId {
    fn to_sql(&self, place: Assign<'_>) -> Result<()> {
        self.0.to_sql(place)
    }
}

impl FromSql for RowId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
}

impl FromSql for Name {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str().map(Self::of_person)
    }
}

/// Reads a stored word, such as a game or a card.
pub fn parse<T: FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| Error::InvalidColumnType(0, word.to_owned(), Type::Text))
}

pub fn word<T: FromStr>(row: &Row<'_>, column: usize) -> Result<T> {
    parse(row.get_ref(column)?.as_str()?)
}

/// Reads rounds, wins, losses, pushes and net, from the column `first` on.
pub fn tally(row: &Row<'_>, first: usize) -> Result<Tally> {
    Ok(Tally {
        rounds: row.get(first)?,
        wins: row.get(first + 1)?,
        losses: row.get(first + 2)?,
        pushes: row.get(first + 3)?,
        net: row.get::<_, Option<i64>>(first + 4)?.map_or(Net::ZERO, Net::from_tenths),
    })
}
