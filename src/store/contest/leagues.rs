//! Leagues, and each match as it finishes.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Result, Row};

use crate::classroom::{Competitor, League, Margin, Match};
use crate::store::columns::word;
use crate::store::{Failed, RowId, Sql, Store};

impl Store {
    pub async fn unfinished_league(&self) -> Result<Option<League>, Failed> {
        self.read(|db| Ok(latest(db, false)?.filter(|league| !league.is_finished))).await
    }

    /// If the entrant is in the unfinished league, whether that is as a benchmark.
    pub async fn place_in_league(&self, entrant: RowId) -> Result<Option<bool>, Failed> {
        let select = "SELECT benchmark FROM leagues JOIN league_players ON league = number
                      WHERE finished ISNULL AND player = ?";
        self.look_up(move |db| db.value(select, [entrant]).optional()).await
    }

    pub async fn begin_league(&self, players: Vec<Competitor>) -> Result<League, Failed> {
        self.write(move |db| {
            let number = db.value("INSERT INTO leagues DEFAULT VALUES RETURNING number", [])?;
            let enter = "INSERT INTO league_players VALUES (?, ?, ?, ?, ?)";
            for (player, place) in players.iter().zip(0_u32..) {
                let (house, is_benchmark) = match *player {
                    Competitor::Entrant { is_benchmark, .. } => (None, is_benchmark),
                    Competitor::House(strategy) => (Some(strategy.word()), true),
                };
                db.run(enter, (number, place, player.row(), house, is_benchmark))?;
            }
            Ok(League { number, players: players.clone(), ..League::default() })
        })
        .await
    }

    pub async fn finish_match(&self, league: u32, played: Match) -> Result<(), Failed> {
        let [first, second] = played.places.map(|place| place as u32);
        let Margin { raw, score, error } = played.margin;
        let add = "REPLACE INTO matches SELECT number, ?, ?, ?, ?, ? FROM leagues WHERE number = ?";
        self.write(move |db| db.run(add, (first, second, raw, score, error, league))).await
    }

    pub async fn finish_league(&self, league: u32) -> Result<(), Failed> {
        let finish = "UPDATE leagues SET finished = ? WHERE number = ?";
        self.write(move |db| db.run(finish, (Timestamp::now().as_second(), league))).await
    }

    /// False if every league is finished.
    pub async fn cancel_league(&self) -> Result<bool, Failed> {
        self.write(|db| db.change("DELETE FROM leagues WHERE finished ISNULL", [])).await
    }
}

pub fn latest(db: &Connection, must_be_finished: bool) -> Result<Option<League>> {
    let select = "SELECT number, finished NOTNULL FROM leagues WHERE finished NOTNULL OR NOT ?
                  ORDER BY number DESC LIMIT 1";
    db.one(select, [must_be_finished], &|row| league(db, row))
}

pub fn all(db: &Connection) -> Result<Vec<League>> {
    let select = "SELECT number, finished NOTNULL FROM leagues ORDER BY number";
    db.all(select, [], &|row| league(db, row))
}

fn league(db: &Connection, row: &Row<'_>) -> Result<League> {
    let (number, is_finished): (u32, _) = (row.get(0)?, row.get(1)?);
    let player = |row: &Row<'_>| match row.get(0)? {
        Some(own) => Ok(Competitor::Entrant { row: own, is_benchmark: row.get(1)? }),
        None => word(row, 2).map(Competitor::House),
    };
    let played = |row: &Row<'_>| {
        let places: [u32; 2] = [row.get(0)?, row.get(1)?];
        let margin = Margin { raw: row.get(2)?, score: row.get(3)?, error: row.get(4)? };
        Ok(Match { places: places.map(|place| place as usize), margin })
    };
    let players =
        "SELECT player, benchmark, house FROM league_players WHERE league = ? ORDER BY place";
    let players = db.all(players, [number], &player)?;
    let matches = "SELECT first, second, raw, score, error FROM matches WHERE league = ?";
    Ok(League { number, is_finished, players, matches: db.all(matches, [number], &played)? })
}
