//! Counts the accounts that are ahead of a score, without passing them all each time.
//!
//! SQLite's indexes hold no counts, so counting takes time in proportion to the answer. Near the
//! top that is little. Further down, the count starts from a milestone that was measured lately.

use std::time::Instant;

use rusqlite::{Connection, Result};

use super::moderation::NOT_BANNED;
use crate::games::Preset;
use crate::records::{Board, RANKED_AFTER};

/// Up to so many accounts in a game are counted afresh for every asker.
pub const ALWAYS_COUNTED: u32 = 2000;
const BETWEEN_MILESTONES: u32 = 1000;
/// Milestones are used for so many times as long as they took to measure.
const REUSE: u32 = 50;

/// One game's part of a board, which has an index in the order of its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ladder {
    pub board: Board,
    pub game: Preset,
}

impl Ladder {
    /// In SQL. The lower it is, the better.
    pub fn score(self) -> &'static str {
        match self.board {
            Board::Chips => "-ranked_net",
            Board::Wins => "-ranked_wins",
            Board::Skill => "cost / graded_rounds",
        }
    }

    /// The SQL condition for an account to be on it.
    pub fn members(self) -> String {
        let game = self.game.word();
        let has_played = match self.board {
            Board::Chips => {
                format!("game = '{game}' AND ranked_rounds > 0 AND ranked_net NOTNULL")
            }
            Board::Wins => format!("game = '{game}' AND ranked_rounds > 0"),
            Board::Skill => format!("game = '{game}' AND graded_rounds >= {RANKED_AFTER}"),
        };
        format!("{has_played} AND {NOT_BANNED}")
    }

    /// Counts the accounts with a score strictly between ?1 and ?2, up to ?3 of them.
    pub fn count_query(self) -> String {
        let (members, score) = (self.members(), self.score());
        format!(
            "SELECT count(*) FROM (
                 SELECT 1 FROM accounts WHERE {members} AND {score} > ?1 AND {score} < ?2 LIMIT ?3
             )"
        )
    }
}

#[derive(Clone, Copy)]
struct Milestone {
    score: f64,
    /// The accounts with that score or a better one.
    reached_by: u32,
}

const START: Milestone = Milestone { score: f64::NEG_INFINITY, reached_by: 0 };

struct Survey {
    ladder: Ladder,
    milestones: Vec<Milestone>,
    good_until: Instant,
}

#[derive(Default)]
pub struct Ranks(Vec<Survey>);

impl Ranks {
    pub fn better_than(&mut self, db: &Connection, ladder: Ladder, score: f64) -> Result<u32> {
        let mut count = db.prepare_cached(&ladder.count_query())?;
        let mut count_from = |from: Milestone, most: u32| {
            count.query_one((from.score, score, most), |row| row.get::<_, u32>(0))
        };
        let near_the_top = count_from(START, ALWAYS_COUNTED)?;
        if near_the_top < ALWAYS_COUNTED {
            return Ok(near_the_top);
        }
        let milestones = self.milestones(db, ladder)?;
        let passed = &milestones[..milestones.partition_point(|stone| stone.score < score)];
        let nearest = passed.last().copied().unwrap_or(START);
        Ok(nearest.reached_by + count_from(nearest, u32::MAX)?)
    }

    fn milestones(&mut self, db: &Connection, ladder: Ladder) -> Result<&[Milestone]> {
        let now = Instant::now();
        self.0.retain(|survey| survey.good_until > now);
        let index = self.0.iter().position(|survey| survey.ladder == ladder);
        if index.is_none() {
            let milestones = measure(db, ladder)?;
            self.0.push(Survey { ladder, milestones, good_until: now + REUSE * now.elapsed() });
        }
        Ok(&self.0[index.unwrap_or(self.0.len() - 1)].milestones)
    }
}

/// A milestone comes after the last of equals, so that no count has to pass a crowd of them.
fn measure(db: &Connection, ladder: Ladder) -> Result<Vec<Milestone>> {
    let (members, score) = (ladder.members(), ladder.score());
    let mut select =
        db.prepare(&format!("SELECT {score} FROM accounts WHERE {members} ORDER BY {score}"))?;
    let (mut milestones, mut here, mut due) = (Vec::new(), START, BETWEEN_MILESTONES);
    for score in select.query_map([], |row| row.get(0))? {
        let score: f64 = score?;
        if score > here.score && here.reached_by >= due {
            milestones.push(here);
            due = here.reached_by + BETWEEN_MILESTONES;
        }
        here = Milestone { score, reached_by: here.reached_by + 1 };
    }
    Ok(milestones)
}
