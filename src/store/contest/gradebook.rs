//! All that `results` prints.

use std::collections::HashMap;

use rusqlite::{Result, Row};

use super::entrants::{self, Reader};
use super::{leagues, students};
use crate::classroom::{Columns, Line, Score, Standings, Student};
use crate::store::formats::{contest_of_2, version};
use crate::store::{Database, OpenError, RowId, Sql};

#[derive(Default)]
pub struct Gradebook {
    pub columns: Columns,
    pub students: HashMap<RowId, Student>,
    pub standings: Standings,
}

impl Gradebook {
    pub fn student(&self, line: &Line) -> Option<&Student> {
        self.students.get(&line.row?)
    }
}

pub struct KeptAttempt {
    pub entrant: RowId,
    pub number: u32,
    pub is_result: bool,
    pub score: Score,
}

impl Database {
    /// An older format is read as it is.
    pub fn gradebook(&self) -> Result<Gradebook, OpenError> {
        self.read(|db| {
            let ((columns, students), standings) = match version::of(db)? {
                ..2 => return Ok(Gradebook::default()),
                2 => {
                    let select = "SELECT player, student, cells FROM entrants ORDER BY player";
                    let from = "SELECT *, NULL AS alias, 'scored' AS kind FROM entrants";
                    let standings = Standings::of_attempts(&entrants::select(db, from, "player")?);
                    (contest_of_2::students(db, select)?, standings)
                }
                _ => (students::all(db)?, entrants::standings(db, Reader::Teacher)?),
            };
            Ok(Gradebook { columns, students: students.into_iter().collect(), standings })
        })
    }

    /// Finished or not, the earliest first.
    pub fn leagues(&self) -> Result<Vec<Standings>, OpenError> {
        self.read(|db| {
            let entrants = entrants::all(db, "player")?;
            let standings = |league| Standings::of_league(&entrants, league);
            Ok(leagues::all(db)?.into_iter().map(standings).collect())
        })
    }

    /// By entrant, and then in order.
    pub fn attempts(&self) -> Result<Vec<KeptAttempt>, OpenError> {
        let attempt = |row: &Row<'_>| {
            let (entrant, number, is_result) = (row.get(0)?, row.get(1)?, row.get(2)?);
            let score = entrants::score(row, 3)?;
            Ok(score.map(|score| KeptAttempt { entrant, number, is_result, score }))
        };
        self.read(|db| {
            let select = if version::of(db)? == 2 {
                "SELECT player, attempts, TRUE, 'scored', finished, cost, mistakes FROM entrants"
            } else {
                "SELECT player, number, number IS counted, kind, finished, cost, mistakes
                 FROM attempts JOIN entrants USING (player) ORDER BY player, number"
            };
            Ok(db.all(select, [], &attempt)?.into_iter().flatten().collect())
        })
    }
}
