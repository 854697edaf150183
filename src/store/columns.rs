//! Reads the values that several tables have.

use std::str::FromStr;

use rusqlite::types::{Assign, FromSql, FromSqlResult, Type, ValueRef};
use rusqlite::{Error, Result, Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::engine::{Name, Net, PlayerId, Seat};
use crate::records::{Moment, RowId, Tally};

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

impl ToSql for Moment {
    fn to_sql(&self, place: Assign<'_>) -> Result<()> {
        self.0.to_sql(place)
    }
}

impl FromSql for Moment {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
}

impl ToSql for PlayerId {
    fn to_sql(&self, place: Assign<'_>) -> Result<()> {
        match *self {
            Self::House(seat) => (-i64::from(seat.number())).to_sql(place),
            other => RowId::of(other).to_sql(place),
        }
    }
}

impl FromSql for PlayerId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let id = value.as_i64()?;
        let house = Seat::all(Seat::MOST).find(|seat| -i64::from(seat.number()) == id);
        Ok(house.map_or(RowId(id).into(), Self::House))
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

pub fn optional_word<T: FromStr>(row: &Row<'_>, column: usize) -> Result<Option<T>> {
    row.get_ref(column)?.as_str_or_null()?.map(parse).transpose()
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

pub fn json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::ToSqlConversionFailure(error.into()))
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(unreadable)
}

/// SQL's `NULL` is read as JSON's.
pub fn json_in<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> Result<T> {
    from_json(row.get_ref(column)?.as_str_or_null()?.unwrap_or("null"))
}

pub fn unreadable(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::FromSqlConversionFailure(0, Type::Text, error.into())
}
