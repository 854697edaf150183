//! The contest's terms and deadlines.

use std::collections::HashMap;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::entrants::time;
use crate::cards::Seed;
use crate::classroom::{Opening, Results, Terms, Unchangeable};
use crate::games::Rules;
use crate::store::columns::{parse, word};
use crate::store::{Failed, RowId, Store};

/// The SQL condition that every deadline has passed by `?1`.
const IS_OVER: &str = "until <= ?1 AND NOT EXISTS (SELECT 1 FROM entrants WHERE until > ?1)";

impl Store {
    /// Begins the database's contest, or goes on with it under these terms.
    pub async fn open_contest(
        &self,
        rules: (Rules, Option<u32>),
        terms: Terms,
    ) -> Result<Result<Opening, Unchangeable>, Failed> {
        self.write(move |db| {
            let opening = Opening::after(read(db)?, results(db)?, rules, terms, Timestamp::now());
            opening.iter().try_for_each(|opening| write(db, opening))?;
            Ok(opening)
        })
        .await
    }

    pub async fn extensions(&self) -> Result<HashMap<RowId, Timestamp>, Failed> {
        self.look_up(|db| {
            db.prepare("SELECT player, until FROM entrants WHERE until NOTNULL")?
                .query_map([], |row| Ok((row.get(0)?, time(row, 1)?.unwrap_or_default())))?
                .collect()
        })
        .await
    }

    /// Sets or removes an entrant's own deadline. False once the secret has been shown.
    pub async fn extend(&self, entrant: RowId, until: Option<Timestamp>) -> Result<bool, Failed> {
        let extend = "UPDATE entrants SET until = ? WHERE player = ?
                      AND NOT (SELECT unveiled FROM contest)";
        let until = until.map(Timestamp::as_second);
        self.write(move |db| Ok(db.execute(extend, (until, entrant))? > 0)).await
    }

    /// The secret, if every deadline has passed. Nothing can open the contest again after that.
    pub async fn unveil(&self, now: Timestamp) -> Result<Option<Seed>, Failed> {
        let now = now.as_second();
        let found = self.look_up(move |db| {
            db.prepare_cached(&format!("SELECT secret, unveiled FROM contest WHERE {IS_OVER}"))?
                .query_one([now], |row| Ok((word(row, 0)?, row.get(1)?)))
                .optional()
        });
        let Some((secret, is_unveiled)) = found.await? else { return Ok(None) };
        let unveil = format!("UPDATE contest SET unveiled = 1 WHERE {IS_OVER}");
        let may_show = is_unveiled || self.write(move |db| db.execute(&unveil, [now])).await? > 0;
        Ok(may_show.then_some(secret))
    }
}

fn results(db: &Connection) -> Result<Results> {
    let has = |rows: &str| db.prepare(&format!("SELECT 1 FROM {rows}"))?.exists([]);
    Ok(if has("attempts")? || has("leagues WHERE finished ISNULL")? {
        Results::Binding
    } else if has("leagues")? {
        Results::FinishedLeagues
    } else {
        Results::None
    })
}

fn read(db: &Connection) -> Result<Option<Opening>> {
    let select =
        "SELECT secret, unveiled, rules, rounds, finals, counts, until, stack FROM contest";
    let opening = db.query_one(select, [], |row| {
        Ok(Opening {
            secret: word(row, 0)?,
            is_unveiled: row.get(1)?,
            rules: word(row, 2)?,
            rounds: row.get(3)?,
            finals: row.get(4)?,
            counts: row.get::<_, Option<String>>(5)?.as_deref().map(parse).transpose()?,
            until: time(row, 6)?,
            stack: row.get(7)?,
        })
    });
    opening.optional()
}

fn write(db: &Connection, opening: &Opening) -> Result<()> {
    let Opening { secret, is_unveiled, rules, rounds, finals, counts, until, stack } = opening;
    let (counts, until) = (counts.map(|counts| counts.word()), until.map(Timestamp::as_second));
    db.execute(
        "REPLACE INTO contest (id, secret, unveiled, rules, rounds, finals, counts, until, stack)
         VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            secret.to_string(),
            is_unveiled,
            rules.to_string(),
            rounds,
            finals,
            counts,
            until,
            stack
        ],
    )
    .map(drop)
}
