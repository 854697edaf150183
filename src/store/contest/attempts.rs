//! Starting, finishing and reviewing attempts.

use rusqlite::{OptionalExtension, Result, Row, params};

use super::entrants::score;
use crate::classroom::{AttemptKind, Counts, Score};
use crate::engine::Review;
use crate::store::columns::{from_json, json};
use crate::store::{Failed, RowId, Store};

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
        let entry = move |row: &Row<'_>| {
            Ok(Eligibility { row: player, attempts: row.get(0)?, finals: row.get(1)? })
        };
        self.look_up(move |db| {
            db.prepare_cached("SELECT attempts, finals FROM entrants WHERE player = ?")?
                .query_one([player], entry)
                .optional()
        })
        .await
    }

    /// Uses up one of the entrant's finals. False if they have started `most` already.
    pub async fn start_final(&self, entrant: RowId, most: u32) -> Result<bool, Failed> {
        let start = "UPDATE entrants SET finals = finals + 1 WHERE player = ? AND finals < ?";
        self.write(move |db| Ok(db.execute(start, (entrant, most))? > 0)).await
    }

    /// Gives back a final that was started. False if none was.
    pub async fn restore_final(&self, entrant: RowId) -> Result<bool, Failed> {
        let restore = "UPDATE entrants SET finals = finals - 1 WHERE player = ? AND finals > 0";
        self.write(move |db| Ok(db.execute(restore, [entrant])? > 0)).await
    }

    /// Keeps an attempt, and says whether it is now the entrant's result.
    pub async fn finish_attempt(
        &self,
        entrant: RowId,
        new: Score,
        review: Review,
        counts: Counts,
    ) -> Result<bool, Failed> {
        self.write(move |db| {
            let standing = db
                .prepare_cached(
                    "SELECT kind, finished, cost, mistakes FROM attempts JOIN entrants USING (player)
                     WHERE player = ? AND number = counted",
                )?
                .query_one([entrant], |row| score(row, 0))
                .optional()?;
            let is_result = new.displaces(standing.flatten(), counts);
            db.prepare_cached(
                "UPDATE entrants SET attempts = attempts + 1, counted = iif(?, attempts + 1, counted)
                 WHERE player = ?",
            )?
            .execute((is_result, entrant))?;
            let Score { kind, cost, mistakes, finished } = new;
            db.prepare_cached(
                "INSERT INTO attempts SELECT player, attempts, ?, ?, ?, ? FROM entrants
                 WHERE player = ?",
            )?
            .execute(params![kind.word(), finished.as_second(), cost, mistakes, entrant])?;
            let keep = if kind == AttemptKind::Final { "review = NULL, final_review" } else { "review" };
            db.prepare_cached(&format!("UPDATE students SET {keep} = ? WHERE player = ?"))?
                .execute((json(&review)?, entrant))?;
            Ok(is_result)
        })
        .await
    }

    /// The mistakes of the player's latest attempt unless it was a final, and of their latest final.
    pub async fn attempt_reviews(&self, player: RowId) -> Result<[Option<Review>; 2], Failed> {
        let review = |row: &Row<'_>, column: usize| {
            row.get::<_, Option<String>>(column)?.as_deref().map(from_json).transpose()
        };
        self.look_up(move |db| {
            db.prepare_cached("SELECT review, final_review FROM students WHERE player = ?")?
                .query_one([player], |row| Ok([review(row, 0)?, review(row, 1)?]))
                .optional()
                .map(Option::unwrap_or_default)
        })
        .await
    }
}
