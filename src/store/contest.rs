//! The `contest` and `entrants` tables.

use jiff::Timestamp;
use rusqlite::{Connection, Error, OptionalExtension, Result, Row, params};

use super::columns::{json, json_in, unreadable};
use super::moderation::NOT_BANNED;
use super::{Database, Failed, OpenError, Registration, RowId, Store, players};
use crate::classroom::{Entrant, Leader, Leaders, Opening, Score, Student};
use crate::engine::{Name, Review};

/// Who is in the database, as `roster` needs to know.
pub struct Enrolment {
    pub entrants: Vec<(RowId, Entrant)>,
    /// Entrants or not.
    pub registered: Vec<Name>,
}

impl Database {
    /// In the order in which they were registered.
    pub fn entrants(&self) -> Result<Vec<Entrant>, OpenError> {
        let entrants =
            self.read(|db| if has_tables(db)? { entrants(db) } else { Ok(Vec::new()) })?;
        Ok(entrants.into_iter().map(|(_, entrant)| entrant).collect())
    }

    pub fn enrolment(&self) -> Result<Enrolment, OpenError> {
        self.read(|db| {
            let registered = players::names(db)?.into_iter().map(|player| player.name).collect();
            Ok(Enrolment { entrants: entrants(db)?, registered })
        })
    }

    /// Registers the `new` students, and updates the rows of the `known`. It changes nothing, and
    /// returns false, if one of the new names has been registered meanwhile.
    pub fn enrol(
        &self,
        new: &[(Registration, &Student)],
        known: &[(RowId, Student)],
    ) -> Result<bool, OpenError> {
        self.write(|db| {
            let mut taken = db.prepare("SELECT 1 FROM players WHERE folded = ?")?;
            for (registration, _) in new {
                if taken.exists([registration.name.folded()])? {
                    return Ok(false);
                }
            }
            for (registration, student) in new {
                let row = players::register(db, registration)?.ok_or(Error::QueryReturnedNoRows)?;
                db.prepare_cached(
                    "INSERT INTO entrants (player, student, cells) VALUES (?, ?, ?)",
                )?
                .execute(params![row, student.name, json(&student.cells)?])?;
            }
            for (row, student) in known {
                db.prepare_cached("UPDATE entrants SET student = ?, cells = ? WHERE player = ?")?
                    .execute(params![student.name, json(&student.cells)?, row])?;
            }
            Ok(true)
        })
    }
}

impl Store {
    /// Begins the contest unless the database has one, and returns the one that it has.
    pub async fn open_contest(&self, opening: Opening) -> Result<Opening, Failed> {
        self.write(move |db| {
            let Opening { secret, rules, rounds } = &opening;
            db.execute(
                "INSERT OR IGNORE INTO contest (id, secret, rules, rounds) VALUES (1, ?, ?, ?)",
                params![secret.to_string(), rules, rounds],
            )?;
            db.query_one("SELECT secret, rules, rounds FROM contest", [], |row| {
                let secret = row.get_ref(0)?.as_str()?.parse().map_err(unreadable)?;
                Ok(Opening { secret, rules: row.get(1)?, rounds: row.get(2)? })
            })
        })
        .await
    }

    pub async fn is_entrant(&self, player: RowId) -> Result<bool, Failed> {
        self.look_up(move |db| {
            db.prepare_cached("SELECT 1 FROM entrants WHERE player = ?")?.exists([player])
        })
        .await
    }

    /// Makes this the attempt that counts, and returns its rank.
    pub async fn finish_attempt(
        &self,
        player: RowId,
        score: Score,
        review: Review,
    ) -> Result<u32, Failed> {
        self.write(move |db| {
            db.prepare_cached(
                "UPDATE entrants SET attempts = attempts + 1, finished = ?, cost = ?, mistakes = ?,
                 review = ? WHERE player = ?",
            )?
            .execute(params![
                score.finished.as_second(),
                score.cost,
                score.mistakes,
                json(&review)?,
                player
            ])?;
            rank_of(db, score.cost)
        })
        .await
    }

    /// The mistakes of the player's latest finished attempt.
    pub async fn attempt_review(&self, player: RowId) -> Result<Option<Review>, Failed> {
        self.look_up(move |db| {
            db.prepare_cached("SELECT review FROM entrants WHERE player = ? AND review NOTNULL")?
                .query_one([player], |row| json_in(row, "review"))
                .optional()
        })
        .await
    }

    /// The best `count` entrants, and the asker wherever they stand.
    pub async fn leaders(&self, count: u32, asker: Option<RowId>) -> Result<Leaders, Failed> {
        self.read(move |db| leaders(db, count, asker)).await
    }
}

/// A file of format 1 has none.
fn has_tables(db: &Connection) -> Result<bool> {
    db.table_exists(None, "entrants")
}

/// The condition for an entrant to have a rank.
const RANKED: &str = "cost NOTNULL";

fn rank_of(db: &Connection, cost: f64) -> Result<u32> {
    let count =
        format!("SELECT 1 + count(*) FROM entrants WHERE cost < ? AND {RANKED} AND {NOT_BANNED}");
    db.prepare_cached(&count)?.query_one([cost], |row| row.get(0))
}

fn entrants(db: &Connection) -> Result<Vec<(RowId, Entrant)>> {
    let mut select = db.prepare(&format!(
        "SELECT player, name, student, cells, attempts, finished, cost, mistakes, rank
         FROM entrants JOIN players ON id = player LEFT JOIN (
             SELECT player, rank() OVER (ORDER BY cost) AS rank FROM entrants
             WHERE {RANKED} AND {NOT_BANNED}
         ) USING (player) ORDER BY player"
    ))?;
    select.query_map([], |row| Ok((row.get("player")?, entrant(row)?)))?.collect()
}

fn entrant(row: &Row<'_>) -> Result<Entrant> {
    let cells = json_in(row, "cells")?;
    let score = |finished| -> Result<Score> {
        let finished = Timestamp::from_second(finished).map_err(unreadable)?;
        Ok(Score { cost: row.get("cost")?, mistakes: row.get("mistakes")?, finished })
    };
    Ok(Entrant {
        player: row.get("name")?,
        student: Student { name: row.get("student")?, cells },
        attempts: row.get("attempts")?,
        score: row.get::<_, Option<i64>>("finished")?.map(score).transpose()?,
        rank: row.get("rank")?,
    })
}

fn leaders(db: &Connection, count: u32, asker: Option<RowId>) -> Result<Leaders> {
    let from = format!("FROM entrants JOIN players ON id = player WHERE {RANKED} AND {NOT_BANNED}");
    let leader = |row: &Row<'_>, rank| -> Result<Leader> {
        let (cost, mistakes, attempts) = (row.get(1)?, row.get(2)?, row.get(3)?);
        Ok(Leader { player: row.get("name")?, rank, cost, mistakes, attempts })
    };
    let players = db
        .prepare_cached(&format!(
            "SELECT name, cost, mistakes, attempts, rank() OVER (ORDER BY cost) {from}
             ORDER BY cost, finished, player LIMIT ?"
        ))?
        .query_map([count], |row| leader(row, row.get(4)?))?
        .collect::<Result<_>>()?;
    let you = db
        .prepare_cached(&format!("SELECT name, cost, mistakes, attempts {from} AND player = ?"))?
        .query_one([asker], |row| leader(row, rank_of(db, row.get(1)?)?))
        .optional()?;
    let (entrants, finished) = db
        .prepare_cached(&format!(
            "SELECT count(*), count(*) FILTER (WHERE {RANKED} AND {NOT_BANNED}) FROM entrants"
        ))?
        .query_one([], |row| Ok((row.get(0)?, row.get(1)?)))?;
    Ok(Leaders { players, you, entrants, finished })
}
