//! Finding a player, guest or not, by what someone knows of them.

use rusqlite::{Connection, Result, Row, ToSql, params};

use super::columns::{json, json_in};
use super::{Failed, Sql, SshLogin, Store, accounts};
use crate::engine::{Name, PlayerId};
use crate::games::Preset;
use crate::records::{AWAY_TIME, Account, KeyHash, Moment, PasswordHash, RowId, Whereabouts};

/// The SQL condition that a player had not expired by the time ?1.
const CAN_RETURN: &str = "(guest ISNULL OR gone ISNULL OR gone > ?1)";

pub const HOLDS_KEY: &str =
    "(key_hash = ?2 OR id = (SELECT player FROM spare_keys WHERE key_hash = ?2))";

const IS_LINKED: &str = "id = (SELECT player FROM public_keys WHERE fingerprint = ?2)";
const CAME_WITH: &str = "ssh_key = ?2 AND (ssh_user IS ?3 OR guest = ?3) AND room != 'null'";

#[derive(Clone, Debug)]
pub enum Lookup {
    Row(RowId),
    /// Their key, or a spare one.
    Key(KeyHash),
    /// The registered player whom the SSH key is linked to, or else the latest guest who came with
    /// it and is in a room. People who share a key are told apart by their user names.
    Ssh(SshLogin),
    /// The latest guest of that name.
    Guest(Name),
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlayerRecord {
    pub row: RowId,
    pub name: Name,
    pub is_registered: bool,
    pub key: KeyHash,
    pub password: Option<PasswordHash>,
    pub accounts: Vec<(Preset, Account)>,
    pub whereabouts: Whereabouts,
    /// A guest's address.
    pub origin: Option<String>,
}

impl Store {
    /// A guest whose key has expired is not found.
    pub async fn find(&self, by: Lookup, now: Moment) -> Result<Option<PlayerRecord>, Failed> {
        self.look_up(move |db| match by {
            Lookup::Row(row) => find(db, now, "id = ?2", &[&row]),
            Lookup::Key(key) => find(db, now, HOLDS_KEY, &[&key.0]),
            Lookup::Guest(name) => find(db, now, "guest = ?2", &[&name.folded()]),
            Lookup::Ssh(SshLogin { key, user }) => match find(db, now, IS_LINKED, &[&key.0])? {
                None => find(db, now, CAME_WITH, &[&key.0, &user.as_ref().map(Name::folded)]),
                linked => Ok(linked),
            },
        })
        .await
    }

    /// Those of these players whose keys still work.
    pub async fn who_can_return(
        &self,
        rows: Vec<RowId>,
        now: Moment,
    ) -> Result<Vec<PlayerId>, Failed> {
        let select = format!(
            "SELECT id FROM players WHERE id IN (SELECT value FROM json_each(?2)) AND {CAN_RETURN}"
        );
        let (long_ago, rows) =
            (now.before(AWAY_TIME), Vec::from_iter(rows.iter().map(|row| row.0)));
        self.look_up(move |db| db.all(&select, (long_ago, json(&rows)?), &|row| row.get(0))).await
    }
}

fn find(
    db: &Connection,
    now: Moment,
    condition: &str,
    values: &[&dyn ToSql],
) -> Result<Option<PlayerRecord>> {
    let long_ago = now.before(AWAY_TIME);
    let read = |row: &Row<'_>| {
        let (player, gone): (_, Option<Moment>) = (row.get(0)?, row.get(5)?);
        let (room, ignored) = match gone.is_none_or(|gone| gone > long_ago) {
            true => (json_in(row, 6)?, json_in::<Option<_>>(row, 7)?.unwrap_or_default()),
            false => (None, Vec::new()),
        };
        Ok(PlayerRecord {
            row: player,
            name: row.get(1)?,
            is_registered: row.get(2)?,
            key: KeyHash(row.get(3)?),
            password: row.get::<_, Option<_>>(4)?.map(PasswordHash),
            accounts: accounts::of(db, player)?,
            whereabouts: Whereabouts { gone, room, ignored },
            origin: row.get(8)?,
        })
    };
    let select = format!(
        "SELECT id, name, guest ISNULL, key_hash, password, gone, room, ignored, origin FROM players
         WHERE {condition} AND {CAN_RETURN} ORDER BY id DESC LIMIT 1"
    );
    db.one(&select, &*[params![long_ago], values].concat(), &read)
}
