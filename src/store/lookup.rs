//! Finding a player, guest or not, by what someone knows of them.

use rusqlite::types::Value;
use rusqlite::{Connection, OptionalExtension, Result, Row};

use super::columns::{from_json, json};
use super::{Failed, SshLogin, Store, accounts};
use crate::engine::{Name, PlayerId};
use crate::games::Preset;
use crate::records::{AWAY_TIME, Account, KeyHash, Moment, PasswordHash, RowId, Whereabouts};

/// The SQL condition that a player had not expired by the time ?1.
const CAN_RETURN: &str = "(guest ISNULL OR gone ISNULL OR gone > ?1)";

pub const HOLDS_KEY: &str =
    "(key_hash = ?2 OR id = (SELECT player FROM spare_keys WHERE key_hash = ?2))";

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
            Lookup::Row(row) => find(db, now, "id = ?2", [row.0.into()]),
            Lookup::Key(key) => find(db, now, HOLDS_KEY, [key.0.to_vec().into()]),
            Lookup::Guest(name) => find(db, now, "guest = ?2", [name.folded().to_owned().into()]),
            Lookup::Ssh(SshLogin { key, user }) => {
                let key = Value::from(key.0.to_vec());
                let user = user.map(|user| user.folded().to_owned()).into();
                let linked = "id = (SELECT player FROM public_keys WHERE fingerprint = ?2)";
                let came_with =
                    "ssh_key = ?2 AND (ssh_user IS ?3 OR guest = ?3) AND room != 'null'";
                let linked = find(db, now, linked, [key.clone()])?;
                linked
                    .map_or_else(|| find(db, now, came_with, [key, user]), |found| Ok(Some(found)))
            }
        })
        .await
    }

    /// Those of these players whose keys still work.
    pub async fn who_can_return(
        &self,
        rows: Vec<RowId>,
        now: Moment,
    ) -> Result<Vec<PlayerId>, Failed> {
        self.look_up(move |db| {
            let rows = json(&rows.iter().map(|row| row.0).collect::<Vec<_>>())?;
            db.prepare_cached(&format!("SELECT id FROM players WHERE id IN (SELECT value FROM json_each(?2)) AND {CAN_RETURN}"))?
                .query_map((now.before(AWAY_TIME), rows), |row| row.get(0))?
                .collect()
        })
        .await
    }
}

fn find<const N: usize>(
    db: &Connection,
    now: Moment,
    condition: &str,
    values: [Value; N],
) -> Result<Option<PlayerRecord>> {
    let long_ago = now.before(AWAY_TIME);
    let read = |row: &Row<'_>| {
        let (player, gone): (_, Option<Moment>) = (row.get(0)?, row.get(5)?);
        let is_recent = gone.is_none_or(|gone| gone > long_ago);
        let recent = |column| {
            Ok::<_, rusqlite::Error>(row.get::<_, Option<String>>(column)?.filter(|_| is_recent))
        };
        let room = recent(6)?.as_deref().map(from_json).transpose()?.flatten();
        let ignored = recent(7)?.as_deref().map(from_json).transpose()?.unwrap_or_default();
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
    db.prepare_cached(&format!(
        "SELECT id, name, guest ISNULL, key_hash, password, gone, room, ignored, origin FROM players
         WHERE {condition} AND {CAN_RETURN} ORDER BY id DESC LIMIT 1"
    ))?
    .query_one(rusqlite::params_from_iter([long_ago.0.into()].into_iter().chain(values)), read)
    .optional()
}
