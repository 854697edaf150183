//! The few shapes that every statement has. Each is prepared once for its connection.

use rusqlite::types::FromSql;
use rusqlite::{CachedStatement, Connection, OptionalExtension, Params, Result, Row};

pub trait Sql {
    fn statement(&self, sql: &str) -> Result<CachedStatement<'_>>;

    fn run(&self, sql: &str, values: impl Params) -> Result<()> {
        self.change(sql, values).map(drop)
    }

    /// Whether it changed any row.
    fn change(&self, sql: &str, values: impl Params) -> Result<bool> {
        Ok(self.statement(sql)?.execute(values)? > 0)
    }

    fn has(&self, sql: &str, values: impl Params) -> Result<bool> {
        self.statement(sql)?.exists(values)
    }

    /// For a query that always gives one value.
    fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<T> {
        self.statement(sql)?.query_one(values, |row| row.get(0))
    }

    fn one<T>(&self, sql: &str, values: impl Params, read: Read<'_, T>) -> Result<Option<T>> {
        self.statement(sql)?.query_one(values, read).optional()
    }

    fn all<T>(&self, sql: &str, values: impl Params, read: Read<'_, T>) -> Result<Vec<T>> {
        self.statement(sql)?.query_map(values, read)?.collect()
    }
}

type Read<'a, T> = &'a dyn Fn(&Row<'_>) -> Result<T>;

impl Sql for Connection {
    fn statement(&self, sql: &str) -> Result<CachedStatement<'_>> {
        self.prepare_cached(sql)
    }
}
