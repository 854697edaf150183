//! Forgets the guests and rooms whose time is up, and those that there is no space for.

use std::time::Duration;

use rusqlite::{Connection, Result};

use super::{Failed, Sql, Store};
use crate::records::{AWAY_TIME, Moment, ROOM_LIFE};

/// Rows that are kept for a while after their last use.
pub struct Perishable {
    table: &'static str,
    /// The SQL condition for a row to be one, which is that of an index.
    condition: &'static str,
    /// The column that says since when.
    since: &'static str,
    life: Duration,
    pub most: u32,
    /// Loopback has no such limit.
    pub most_by_origin: u32,
}

pub const GONE_GUESTS: Perishable = Perishable {
    table: "players",
    condition: "guest NOTNULL AND gone NOTNULL",
    since: "gone",
    life: AWAY_TIME,
    most: 50_000,
    most_by_origin: 5_000,
};

pub const EMPTY_ROOMS: Perishable = Perishable {
    table: "rooms",
    condition: "NOT kept AND emptied NOTNULL",
    since: "emptied",
    life: ROOM_LIFE,
    most: 100_000,
    most_by_origin: 2_000,
};

impl Store {
    pub async fn sweep(&self, now: Moment) -> Result<(), Failed> {
        self.write(move |db| GONE_GUESTS.sweep(db, now).and_then(|()| EMPTY_ROOMS.sweep(db, now)))
            .await
    }
}

/// At start: whoever was connected to the last server was cut off by its end.
pub fn note_last_stop(db: &Connection, now: Moment) -> Result<()> {
    db.execute("UPDATE players SET gone = ? WHERE gone ISNULL", [now])?;
    db.execute("UPDATE rooms SET emptied = ?1, cut_off = ?1 WHERE emptied ISNULL", [now]).map(drop)
}

impl Perishable {
    /// The addresses that have the most make way, with the never played first and then the oldest.
    pub fn sweep(&self, db: &Connection, now: Moment) -> Result<()> {
        let Self { table, condition, since, .. } = self;
        let rows = format!("FROM {table} WHERE {condition}");
        db.run(&format!("DELETE {rows} AND {since} <= ?"), [now.before(self.life)])?;

        let count = format!("SELECT origin, count(*) {rows} GROUP BY origin");
        let held: Vec<(Option<String>, u32)> = db.all(&count, [], &|row| row.try_into())?;
        let allowed = |(origin, count): &(Option<String>, u32)| {
            if origin.is_some() { self.most_by_origin.min(*count) } else { *count }
        };
        let shares = level(held.iter().map(allowed).collect(), self.most);
        let trim = format!(
            "DELETE FROM {table} WHERE id IN (SELECT id {rows} AND origin IS ? ORDER BY has_played, {since} LIMIT ?)"
        );
        for ((origin, count), share) in held.into_iter().zip(shares) {
            if count > share {
                db.run(&trim, (origin, count - share))?;
            }
        }
        Ok(())
    }
}

/// Cuts the largest of `wanted` down, until they add up to no more than `most`.
fn level(mut wanted: Vec<u32>, mut most: u32) -> Vec<u32> {
    let mut order: Vec<_> = (0..wanted.len()).collect();
    order.sort_by_key(|&index| wanted[index]);
    for (served, &index) in order.iter().enumerate() {
        wanted[index] = wanted[index].min(most / (order.len() - served) as u32);
        most -= wanted[index];
    }
    wanted
}
