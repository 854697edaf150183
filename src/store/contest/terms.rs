//! The contest's terms and deadlines.

use std::collections::HashMap;

use jiff::Timestamp;
use rusqlite::{Connection, Result, Row};

use super::entrants::time;
use crate::cards::Seed;
use crate::classroom::{Opening, Results, Terms, Unchangeable};
use crate::games::Rules;
use crate::store::columns::{optional_word, word};
use crate::store::{Failed, RowId, Sql, Store};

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
        let select = "SELECT player, until FROM entrants WHERE until NOTNULL";
        let own = |row: &Row<'_>| Ok((row.get(0)?, time(row, 1)?.unwrap_or_default()));
        self.look_up(move |db| db.all(select, [], &own).map(HashMap::from_iter)).await
    }

    /// Sets or removes an entrant's own deadline. False once the secret has been shown.
    pub async fn extend(&self, entrant: RowId, until: Option<Timestamp>) -> Result<bool, Failed> {
        let extend = "UPDATE entrants SET until = ? WHERE player = ?
                      AND NOT (SELECT unveiled FROM contest)";
        let until = until.map(Timestamp::as_second);
        self.write(move |db| db.change(extend, (until, entrant))).await
    }

    /// The secret, if every deadline has passed. Nothing can open the contest again after that.
    pub async fn unveil(&self, now: Timestamp) -> Result<Option<Seed>, Failed> {
        let now = now.as_second();
        let select = format!("SELECT secret, unveiled FROM contest WHERE {IS_OVER}");
        let found =
            self.look_up(move |db| db.one(&select, [now], &|row| Ok((word(row, 0)?, row.get(1)?))));
        let Some((secret, is_unveiled)) = found.await? else { return Ok(None) };
        let unveil = format!("UPDATE contest SET unveiled = 1 WHERE {IS_OVER}");
        let may_show = is_unveiled || self.write(move |db| db.change(&unveil, [now])).await?;
        Ok(may_show.then_some(secret))
    }
}

fn results(db: &Connection) -> Result<Results> {
    let has = |rows: &str| db.has(&format!("SELECT 1 FROM {rows}"), []);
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
    db.one(select, [], &|row| {
        Ok(Opening {
            secret: word(row, 0)?,
            is_unveiled: row.get(1)?,
            rules: word(row, 2)?,
            rounds: row.get(3)?,
            finals: row.get(4)?,
            counts: optional_word(row, 5)?,
            until: time(row, 6)?,
            stack: row.get(7)?,
        })
    })
}

fn write(db: &Connection, opening: &Opening) -> Result<()> {
    let Opening { secret, is_unveiled, rules, rounds, finals, counts, until, stack } = opening;
    let (counts, until) = (counts.map(|counts| counts.word()), until.map(Timestamp::as_second));
    db.run(
        "REPLACE INTO contest (id, secret, unveiled, rules, rounds, finals, counts, until, stack)
         VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?)",
        (secret.to_string(), is_unveiled, rules.to_string(), rounds, finals, counts, until, stack),
    )
}
