//! The file's formats, and the way from each to the next.

use rusqlite::{Connection, Result, Transaction, TransactionBehavior};

use super::files::APPLICATION_ID;

const FORMAT_1: &[&str] = &[include_str!("format_1.sql")];
const FORMAT_2: &[&str] = &[
    include_str!("format_2.sql"),
    include_str!("format_2_contest.sql"),
    include_str!("format_2_moderation.sql"),
];

/// Step N takes a file from `user_version` N to N + 1. A released step never changes.
const STEPS: [&[&str]; 2] = [FORMAT_1, FORMAT_2];
/// The format that this program writes.
pub const LATEST: u32 = STEPS.len() as u32;

/// 0 for a file with nothing in it yet.
pub fn format(db: &Connection) -> Result<u32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Takes all the steps that are left, or none.
pub fn migrate(db: &Connection) -> Result<()> {
    if format(db)? == LATEST {
        return Ok(());
    }
    let transaction = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
    for script in STEPS.into_iter().skip(format(db)? as usize).flatten() {
        db.execute_batch(script)?;
    }
    db.pragma_update(None, "application_id", i32::from_be_bytes(APPLICATION_ID))?;
    db.pragma_update(None, "user_version", LATEST)?;
    transaction.commit()
}
