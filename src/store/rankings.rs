//! The boards of `TOP`: the best accounts, and the asker's place among them.

use std::sync::Arc;

use rusqlite::{Connection, Result};

use super::moderation::{self, NOT_BANNED};
use super::{Failed, Sql, Store, accounts};
use crate::games::Preset;
use crate::records::{Board, Placed, RANKED_AFTER, Ranked, Rankings, RowId};

/// A whole board at one moment, which is the same for every reader.
pub struct Ranking {
    ladders: Vec<Ladder>,
    best: Vec<Placed>,
    /// Of every account on it, in order.
    scores: Vec<f64>,
}

/// An account, after its score.
type Scored = (f64, RowId, Preset);

/// One game's part of a board, which has an index in the order of its score.
#[derive(Clone, Copy)]
pub struct Ladder {
    pub board: Board,
    pub game: Preset,
}

impl Store {
    /// The board of one game, or of all, with its best `count`; and how many rows that passed.
    pub async fn ranking(
        &self,
        board: Board,
        game: Option<Preset>,
        count: u32,
    ) -> Result<(Ranking, usize), Failed> {
        let ladders: Vec<_> = Preset::all()
            .filter(|&each| game.is_none_or(|game| game == each))
            .filter(|game| board != Board::Chips || game.has_chips())
            .map(|game| Ladder { board, game })
            .collect();
        self.read(move |db| {
            let ranking = Ranking::read(db, ladders, count as usize)?;
            let rows = ranking.scores.len() + moderation::count(db)?;
            Ok((ranking, rows))
        })
        .await
    }

    /// The best of a ranking, and where the best of `asker`'s accounts would now stand on it.
    pub async fn top(
        &self,
        ranking: Arc<Ranking>,
        asker: Option<RowId>,
    ) -> Result<Rankings, Failed> {
        let rows = ranking.best.clone();
        let Some(asker) = asker else { return Ok(Rankings { rows, you: None }) };
        Ok(Rankings { rows, you: self.look_up(move |db| ranking.place_of(db, asker)).await? })
    }
}

impl Ranking {
    fn read(db: &Connection, ladders: Vec<Ladder>, count: usize) -> Result<Self> {
        let mut all = Vec::<Scored>::new();
        for ladder in &ladders {
            all.extend(
                db.all(&ladder.query(), [], &|row| Ok((row.get(0)?, row.get(1)?, ladder.game)))?,
            );
        }
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        let scores = all.iter().map(|(score, ..)| *score).collect();
        let ranking = Self { ladders, best: Vec::new(), scores };
        let best = all.iter().take(count).map(|&account| ranking.place(db, account));
        Ok(Self { best: best.collect::<Result<_>>()?, ..ranking })
    }

    fn place_of(&self, db: &Connection, player: RowId) -> Result<Option<Placed>> {
        let mut own = Vec::<Scored>::new();
        for ladder in &self.ladders {
            let (members, score) = (ladder.members(), ladder.score());
            let select = format!("SELECT {score} FROM accounts WHERE {members} AND player = ?");
            own.extend(db.one(&select, [player], &|row| Ok((row.get(0)?, player, ladder.game)))?);
        }
        let best = own.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        best.map(|account| self.place(db, account)).transpose()
    }

    fn place(&self, db: &Connection, (score, player, game): Scored) -> Result<Placed> {
        let better = self.scores.partition_point(|other| *other < score);
        Ok(Placed { rank: better as u32 + 1, entry: entry(db, player, game)? })
    }
}

impl Ladder {
    /// Every score and its player, in order. A banned player cannot ask for their own place, so
    /// only this has to leave them out.
    pub fn query(self) -> String {
        let (members, score) = (self.members(), self.score());
        format!(
            "SELECT {score}, player FROM accounts WHERE {members} AND {NOT_BANNED} ORDER BY {score}"
        )
    }

    /// In SQL. The lower it is, the better.
    fn score(self) -> &'static str {
        match self.board {
            Board::Chips => "-ranked_net",
            Board::Wins => "-ranked_wins",
            Board::Skill => "cost / graded_rounds",
        }
    }

    /// The SQL condition for an account to be on it.
    fn members(self) -> String {
        let game = self.game.word();
        match self.board {
            Board::Chips => format!("game = '{game}' AND ranked_rounds > 0 AND ranked_net NOTNULL"),
            Board::Wins => format!("game = '{game}' AND ranked_rounds > 0"),
            Board::Skill => format!("game = '{game}' AND graded_rounds >= {RANKED_AFTER}"),
        }
    }
}

fn entry(db: &Connection, player: RowId, game: Preset) -> Result<Ranked> {
    db.prepare_cached(&format!("{} WHERE player = ? AND game = ?", accounts::select()))?
        .query_one((player, game.word()), accounts::account)
}
