//! The `players` and `accounts` tables.

use std::str::FromStr;

use rusqlite::types::Type;
use rusqlite::{Connection, Error, OptionalExtension, Result, Row, params};

use super::{Registration, RowId};
use crate::game::{Chips, Name, Net, Standing};
use crate::games::Preset;
use crate::records::{Account, Board, KeyHash, RANKED_AFTER, Ranked, Skill};

const SELECT: &str = "SELECT name, game, chips, net, rounds, wins, losses, pushes, rebuys,
    graded_rounds, decisions, mistakes, cost, cost_squares
    FROM accounts JOIN players ON id = player";

/// Reads a stored word, such as a game or a card.
pub fn parse<T: FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| Error::InvalidColumnType(0, word.to_owned(), Type::Text))
}

fn name(row: &Row<'_>) -> Result<Name> {
    Ok(Name::trusted(row.get_ref("name")?.as_str()?))
}

fn ranked(row: &Row<'_>) -> Result<Ranked> {
    let standing = Standing {
        chips: Chips::from_tenths(row.get(2)?),
        net: Net::from_tenths(row.get(3)?),
        rounds: row.get(4)?,
        wins: row.get(5)?,
        losses: row.get(6)?,
        pushes: row.get(7)?,
        rebuys: row.get(8)?,
    };
    let skill = Skill {
        rounds: row.get(9)?,
        decisions: row.get(10)?,
        mistakes: row.get(11)?,
        cost: row.get(12)?,
        cost_squares: row.get(13)?,
    };
    Ok(Ranked {
        name: name(row)?,
        game: parse(row.get_ref(1)?.as_str()?)?,
        account: Account { standing, skill },
    })
}

pub fn names(db: &Connection) -> Result<Vec<Name>> {
    db.prepare("SELECT name FROM players")?.query_map([], name)?.collect()
}

pub fn register(db: &Connection, registration: &Registration) -> Result<RowId> {
    let Registration { name, key, first_game, accounts } = registration;
    // Past every id that is in use anywhere, since a player's row may have been deleted by hand.
    let mut insert = db.prepare_cached(
        "INSERT INTO players (id, name, folded, key_hash, first_game) VALUES (
             1 + max(
                 (SELECT coalesce(max(id), 0) FROM players),
                 (SELECT coalesce(max(player), 0) FROM accounts),
                 (SELECT coalesce(max(player), 0) FROM history),
                 (SELECT coalesce(max(player), 0) FROM journal)
             ), ?1, ?2, ?3, ?4)
         ON CONFLICT (folded) DO UPDATE SET key_hash = ?3 RETURNING id",
    )?;
    let player = RowId(
        insert
            .query_one(params![name.as_str(), name.folded(), key.0, first_game.word()], |row| {
                row.get(0)
            })?,
    );
    for (game, account) in accounts {
        save(db, player, *game, account)?;
    }
    Ok(player)
}

pub fn save(db: &Connection, player: RowId, game: Preset, account: &Account) -> Result<()> {
    let Account { standing, skill } = account;
    let mut replace = db.prepare_cached(
        "REPLACE INTO accounts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    replace.execute(params![
        player.0,
        game.word(),
        standing.chips.tenths(),
        standing.net.tenths(),
        standing.rounds,
        standing.wins,
        standing.losses,
        standing.pushes,
        standing.rebuys,
        skill.rounds,
        skill.decisions,
        skill.mistakes,
        skill.cost,
        skill.cost_squares,
    ])?;
    Ok(())
}

pub fn find(db: &Connection, key: KeyHash) -> Result<Option<(RowId, Registration)>> {
    let mut select =
        db.prepare_cached("SELECT id, first_game, name FROM players WHERE key_hash = ?")?;
    let found = select
        .query_one([key.0], |row| Ok((row.get(0)?, parse(row.get_ref(1)?.as_str()?)?, name(row)?)));
    let Some((id, first_game, name)) = found.optional()? else { return Ok(None) };
    let mut select = db.prepare_cached(&format!("{SELECT} WHERE player = ?"))?;
    let accounts = select
        .query_map([id], |row| ranked(row).map(|r| (r.game, r.account)))?
        .collect::<Result<_>>()?;
    Ok(Some((RowId(id), Registration { name, key, first_game, accounts })))
}

/// The query for one game's best accounts. Each has an index that yields them in order.
pub fn top_query(board: Board, game: Preset) -> String {
    let order = match board {
        Board::Chips => "ORDER BY net DESC".to_owned(),
        Board::Wins => "ORDER BY wins DESC".to_owned(),
        Board::Skill => {
            format!("AND graded_rounds >= {RANKED_AFTER} ORDER BY cost / graded_rounds")
        }
    };
    format!("{SELECT} WHERE game = '{game}' {order} LIMIT ?")
}

pub fn top(db: &Connection, board: Board, only: Option<Preset>, count: u32) -> Result<Vec<Ranked>> {
    let wanted = |game: &Preset| {
        only.is_none_or(|only| only == *game) && (board != Board::Chips || game.has_chips())
    };
    let mut best = Vec::new();
    for game in Preset::all().filter(wanted) {
        for row in db.prepare_cached(&top_query(board, game))?.query_map([count], ranked)? {
            best.push(row?);
        }
    }
    best.sort_by(|a, b| board.compare(&a.account, &b.account));
    best.truncate(count as usize);
    Ok(best)
}

pub fn all(db: &Connection) -> Result<Vec<Ranked>> {
    let mut played = db.prepare(SELECT)?;
    let mut unplayed = db.prepare(
        "SELECT first_game, name FROM players WHERE id NOT IN (SELECT player FROM accounts)",
    )?;
    let new = |row: &Row<'_>| {
        Ok(Ranked {
            name: name(row)?,
            game: parse(row.get_ref(0)?.as_str()?)?,
            account: Account::NEW,
        })
    };
    played.query_map([], ranked)?.chain(unplayed.query_map([], new)?).collect()
}
