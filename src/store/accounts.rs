//! Each player's totals in each game.

use rusqlite::{Connection, Result, Row, params};

use super::columns::{tally, word};
use super::formats::version;
use super::{Database, OpenError, Sql};
use crate::engine::{Chips, Standing};
use crate::games::Preset;
use crate::records::{Account, Ranked, RowId, Skill, Tally};

const TOTALS: &str = "rounds, wins, losses, pushes, net";
const RANKED_TOTALS: &str = "ranked_rounds, ranked_wins, ranked_losses, ranked_pushes, ranked_net";

impl Database {
    /// Every registered player's accounts, and a new one for each player who has yet to play.
    pub fn accounts(&self) -> Result<Vec<Ranked>, OpenError> {
        self.read(all)
    }
}

pub fn save(db: &Connection, player: RowId, game: Preset, account: &Account) -> Result<()> {
    let Account { standing, skill, ranked } = account;
    // A guest's tally may be stored a moment late, and must not then undo a later round.
    let later = "SELECT 1 FROM accounts WHERE player = ? AND game = ? AND rounds > ?";
    if db.has(later, (player, game.word(), standing.rounds))? {
        return Ok(());
    }
    let replace =
        "REPLACE INTO accounts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let values = params![
        player,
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
        ranked.rounds,
        ranked.wins,
        ranked.losses,
        ranked.pushes,
        game.has_chips().then_some(ranked.net.tenths())
    ];
    db.run(replace, values)
}

/// Selects the rows that [`account`] reads. A `WHERE` may follow.
pub fn select() -> String {
    select_ranking(RANKED_TOTALS)
}

fn select_ranking(ranked_totals: &str) -> String {
    format!(
        "SELECT name, game, chips, rebuys, {TOTALS}, {ranked_totals},
         graded_rounds, decisions, mistakes, cost, cost_squares
         FROM accounts JOIN players ON id = player"
    )
}

pub fn account(row: &Row<'_>) -> Result<Ranked> {
    let (chips, rebuys) = (Chips::from_tenths(row.get(2)?), row.get(3)?);
    let Tally { rounds, wins, losses, pushes, net } = tally(row, 4)?;
    let standing = Standing { chips, net, rounds, wins, losses, pushes, rebuys };
    let skill = Skill {
        rounds: row.get(14)?,
        decisions: row.get(15)?,
        mistakes: row.get(16)?,
        cost: row.get(17)?,
        cost_squares: row.get(18)?,
    };
    let account = Account { standing, skill, ranked: tally(row, 9)? };
    Ok(Ranked { name: row.get(0)?, game: word(row, 1)?, account })
}

pub fn of(db: &Connection, player: RowId) -> Result<Vec<(Preset, Account)>> {
    let read = |row: &Row<'_>| account(row).map(|found| (found.game, found.account));
    db.all(&format!("{} WHERE player = ?", select()), [player], &read)
}

fn all(db: &Connection) -> Result<Vec<Ranked>> {
    // The tools read older formats without migrating them. In 1 every round is ranked, and only
    // from 3 on are guests stored.
    let format = version::of(db)?;
    let ranked_totals = if format == 1 { TOTALS } else { RANKED_TOTALS };
    let registered = if format < 3 { "TRUE" } else { "guest ISNULL" };
    let played = format!("{} WHERE {registered}", select_ranking(ranked_totals));
    let unplayed = format!(
        "SELECT name, first_game FROM players WHERE {registered} AND id NOT IN (SELECT player FROM accounts)"
    );
    let new = |row: &Row<'_>| {
        Ok(Ranked { name: row.get(0)?, game: word(row, 1)?, account: Account::NEW })
    };
    Ok([db.all(&played, [], &account)?, db.all(&unplayed, [], &new)?].concat())
}
