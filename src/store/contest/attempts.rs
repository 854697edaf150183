//! Starting, finishing and reviewing attempts.

use rusqlite::{Result, Row};

use super::entrants::score;
use crate::classroom::{AttemptKind, Counts, Score};
use crate::engine::Review;
use crate::store::columns::{json, json_in};
use crate::store::{Failed, RowId, Sql, Store};

/// What decides whether an entrant may start an attempt.
pub struct Eligibility {
    pub row: RowId,
    pub attempts: u32,
    /// How many they have started.
    pub finals: u32,
}

impl Store {
    /// `None` unless the player is on the class list.
    pub async fn eligibility(&self, player: RowId) -> Result<Option<Eligibility>, Failed> {
        let select = "SELECT attempts, finals FROM entrants WHERE player = ?";
        let entry = move |row: &Row<'_>| {
            Ok(Eligibility { row: player, attempts: row.get(0)?, finals: row.get(1)? })
        };
        self.look_up(move |db| db.one(select, [player], &entry)).await
    }

    /// Uses up one of the entrant's finals. False if they have started `most` already.
    pub async fn start_final(&self, entrant: RowId, most: u32) -> Result<bool, Failed> {
        let start = "UPDATE entrants SET finals = finals + 1 WHERE player = ? AND finals < ?";
        self.write(move |db| db.change(start, (entrant, most))).await
    }

    /// Gives back a final that was started. False if none was.
    pub async fn restore_final(&self, entrant: RowId) -> Result<bool, Failed> {
        let restore = "UPDATE entrants SET finals = finals - 1 WHERE player = ? AND finals > 0";
        self.write(move |db| db.change(restore, [entrant])).await
    }

    /// Keeps an attempt, and says whether it is now the entrant's result.
    pub async fn finish_attempt(
        &self,
        entrant: RowId,
        new: Score,
        review: Review,
        counts: Counts,
    ) -> Result<bool, Failed> {
        let result =
            "SELECT kind, finished, cost, mistakes FROM attempts JOIN entrants USING (player)
                      WHERE player = ? AND number = counted";
        let count =
            "UPDATE entrants SET attempts = attempts + 1, counted = iif(?, attempts + 1, counted)
                     WHERE player = ?";
        let add = "INSERT INTO attempts SELECT player, attempts, ?, ?, ?, ? FROM entrants WHERE player = ?";
        let Score { kind, cost, mistakes, finished } = new;
        let column =
            if kind == AttemptKind::Final { "review = NULL, final_review" } else { "review" };
        let keep_review = format!("UPDATE students SET {column} = ? WHERE player = ?");
        self.write(move |db| {
            let standing = db.one(result, [entrant], &|row| score(row, 0))?;
            let is_result = new.displaces(standing.flatten(), counts);
            db.run(count, (is_result, entrant))?;
            db.run(add, (kind.word(), finished.as_second(), cost, mistakes, entrant))?;
            db.run(&keep_review, (json(&review)?, entrant))?;
            Ok(is_result)
        })
        .await
    }

    /// The mistakes of the player's latest attempt unless it was a final, and of their latest final.
    pub async fn attempt_reviews(&self, player: RowId) -> Result<[Option<Review>; 2], Failed> {
        let select = "SELECT review, final_review FROM students WHERE player = ?";
        let both = |row: &Row<'_>| Ok([json_in(row, 0)?, json_in(row, 1)?]);
        self.look_up(move |db| Ok(db.one(select, [player], &both)?.unwrap_or_default())).await
    }
}
