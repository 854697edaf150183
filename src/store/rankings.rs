//! The boards of `TOP`: the best accounts, and the asker's place among them.

use std::sync::{Arc, PoisonError};

use rusqlite::{Connection, OptionalExtension, Result};

use super::ranks::{Ladder, Ranks};
use super::{Failed, Store, accounts};
use crate::games::Preset;
use crate::records::{Board, Placed, Ranked, Rankings, RowId};

impl Store {
    /// The best `count` accounts in one game, or in all, and the best of `asker`'s.
    pub async fn top(
        &self,
        board: Board,
        game: Option<Preset>,
        count: u32,
        asker: Option<RowId>,
    ) -> Result<Rankings, Failed> {
        let ladders: Vec<_> = Preset::all()
            .filter(|&each| game.is_none_or(|game| game == each))
            .filter(|game| board != Board::Chips || game.has_chips())
            .map(|game| Ladder { board, game })
            .collect();
        let ranks = Arc::clone(&self.ranks);
        self.read(move |db| {
            let mut ranks = ranks.lock().unwrap_or_else(PoisonError::into_inner);
            let you = asker.map(|asker| place_of(db, &mut ranks, &ladders, asker)).transpose()?;
            Ok(Rankings { rows: best(db, &ladders, count)?, you: you.flatten() })
        })
        .await
    }
}

pub fn best_query(ladder: Ladder) -> String {
    let (members, score) = (ladder.members(), ladder.score());
    format!("SELECT {score}, player FROM accounts WHERE {members} ORDER BY {score} LIMIT ?")
}

fn best(db: &Connection, ladders: &[Ladder], count: u32) -> Result<Vec<Placed>> {
    let mut best = Vec::<(f64, RowId, Preset)>::new();
    for ladder in ladders {
        let mut select = db.prepare_cached(&best_query(*ladder))?;
        for row in select.query_map([count], |row| Ok((row.get(0)?, row.get(1)?, ladder.game)))? {
            best.push(row?);
        }
    }
    best.sort_by(|a, b| a.0.total_cmp(&b.0));
    best.truncate(count as usize);
    let place = |&(score, player, game): &(f64, RowId, Preset)| {
        let better = best.partition_point(|other| other.0 < score);
        Ok(Placed { rank: better as u32 + 1, entry: entry(db, player, game)? })
    };
    best.iter().map(place).collect()
}

fn place_of(
    db: &Connection,
    ranks: &mut Ranks,
    ladders: &[Ladder],
    player: RowId,
) -> Result<Option<Placed>> {
    let mut own = Vec::<(f64, Preset)>::new();
    for ladder in ladders {
        let (members, score) = (ladder.members(), ladder.score());
        let mut select = db.prepare_cached(&format!(
            "SELECT {score} FROM accounts WHERE {members} AND player = ?"
        ))?;
        own.extend(select.query_one([player], |row| Ok((row.get(0)?, ladder.game))).optional()?);
    }
    let Some((score, game)) = own.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return Ok(None);
    };
    let better = ladders.iter().map(|ladder| ranks.better_than(db, *ladder, score));
    Ok(Some(Placed { rank: better.sum::<Result<u32>>()? + 1, entry: entry(db, player, game)? }))
}

fn entry(db: &Connection, player: RowId, game: Preset) -> Result<Ranked> {
    db.prepare_cached(&format!("{} WHERE player = ? AND game = ?", accounts::select()))?
        .query_one((player, game.word()), accounts::account)
}
