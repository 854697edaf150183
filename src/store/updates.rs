//! What a round changes in its players' accounts and histories.

use rusqlite::{Connection, Result};

use super::{accounts, history, players};
use crate::games::Preset;
use crate::records::{Account, PastRound, RowId};

/// An account's new totals, and the round that changed them, if one did.
#[derive(Clone, Debug)]
pub struct Update {
    pub player: RowId,
    pub game: Preset,
    pub account: Account,
    pub round: Option<PastRound>,
}

/// Those of a player who has been deleted are left out.
pub fn apply(db: &Connection, updates: &[Update]) -> Result<()> {
    for Update { player, game, account, round } in updates {
        if players::exists(db, *player)? {
            accounts::save(db, *player, *game, account)?;
            round.iter().try_for_each(|round| history::add(db, *player, round))?;
        }
    }
    Ok(())
}
