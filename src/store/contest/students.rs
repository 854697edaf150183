//! The entrants' rows of the class list.

use rusqlite::{Connection, Result};

use crate::classroom::{Columns, Student};
use crate::store::columns::{from_json, json, json_in};
use crate::store::{RowId, Sql, settings};

const COLUMNS: &str = "class_columns";

/// In the order in which they were registered.
pub fn all(db: &Connection) -> Result<(Columns, Vec<(RowId, Student)>)> {
    let columns = settings::get(db, COLUMNS)?.as_deref().map(from_json).transpose()?;
    let students =
        db.all("SELECT player, name, cells FROM students ORDER BY player", [], &|row| {
            Ok((row.get(0)?, Student { name: row.get(1)?, cells: json_in(row, 2)? }))
        })?;
    Ok((columns.unwrap_or_default(), students))
}

pub fn set_columns(db: &Connection, columns: &Columns) -> Result<()> {
    settings::set(db, COLUMNS, &json(columns)?)
}
