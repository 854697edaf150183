//! Takes a file through the formats that it lacks.

use rusqlite::{Connection, Result, Transaction, TransactionBehavior};

use super::version::{self, LATEST};
use super::{contest_of_2, rooms_of_2};
use crate::store::files::APPLICATION_ID;

type Step = fn(&Connection) -> Result<()>;

/// Step N takes a file from `user_version` N to N + 1. A released step never changes.
const STEPS: [Step; LATEST as usize] = [
    |db| db.execute_batch(include_str!("1.sql")),
    |db| {
        db.execute_batch(include_str!("2.sql"))?;
        db.execute_batch(include_str!("2_contest.sql"))?;
        db.execute_batch(include_str!("2_moderation.sql"))
    },
    |db| {
        db.execute_batch(include_str!("3.sql"))?;
        rooms_of_2::carry_over(db)?;
        db.execute_batch(include_str!("3_contest.sql"))?;
        contest_of_2::carry_over(db)
    },
];

/// Takes all the steps that are left, or none.
pub fn migrate(db: &Connection) -> Result<()> {
    if version::of(db)? == LATEST {
        return Ok(());
    }
    let transaction = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
    for step in STEPS.into_iter().skip(version::of(db)? as usize) {
        step(db)?;
    }
    db.pragma_update(None, "application_id", i32::from_be_bytes(APPLICATION_ID))?;
    db.pragma_update(None, "user_version", LATEST)?;
    transaction.commit()
}
