//! Registering, renaming and deleting players.

use rusqlite::{Connection, OptionalExtension, Result, ToSql, params};

use super::{Failed, Sql, Store, accounts};
use crate::engine::Name;
use crate::games::Preset;
use crate::records::{Account, KeyHash, PasswordHash, RowId};

#[derive(Clone, Debug, PartialEq)]
pub struct Registration {
    pub name: Name,
    pub key: KeyHash,
    pub password: Option<PasswordHash>,
    pub first_game: Preset,
    pub accounts: Vec<(Preset, Account)>,
}

/// What the server keeps in memory of every registered player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Registered {
    pub row: RowId,
    pub name: Name,
}

/// A change to one player answers `false` if they have been deleted.
impl Store {
    /// Lifts a guest's expiry. Also `false` if the name is another's.
    pub async fn register(&self, guest: RowId, registration: Registration) -> Result<bool, Failed> {
        self.write(move |db| {
            let Registration { name, key, password, first_game, accounts } = &registration;
            let password = password.as_ref().map(|hash| &hash.0);
            let is_registered = db.change(
                "UPDATE OR IGNORE players SET folded = ?, key_hash = ?, password = ?, first_game = ?,
                 guest = NULL, origin = NULL, ssh_key = NULL, ssh_user = NULL WHERE id = ?",
                params![name.folded(), key.0, password, first_game.word(), guest],
            )?;
            if is_registered {
                db.execute("DELETE FROM spare_keys WHERE player = ?", [guest])?;
                accounts.iter().try_for_each(|(game, own)| accounts::save(db, guest, *game, own))?;
            }
            Ok(is_registered)
        })
        .await
    }

    /// Also `false` if the name is another's. Their rows in rooms follow them.
    pub async fn rename(&self, player: RowId, name: Name) -> Result<bool, Failed> {
        let rename = "UPDATE OR IGNORE players SET name = ?1, folded = iif(guest ISNULL, ?2, NULL),
                      guest = iif(guest ISNULL, NULL, ?2) WHERE id = ?3";
        self.write(move |db| db.change(rename, (name.as_str(), name.folded(), player))).await
    }

    /// Those who registered after `row`, in order. Another program may have added them.
    pub async fn registered_after(&self, row: RowId) -> Result<Vec<Registered>, Failed> {
        self.look_up(move |db| names_after(db, row)).await
    }

    /// Deletes all that is stored of the player, from the file and from its log.
    pub async fn delete(&self, player: RowId) -> Result<bool, Failed> {
        let erase = move |db: &Connection| {
            // Triggers delete their rows in the other tables, but for a guest's in rooms.
            set(db, player, "guest", None::<&str>)?;
            db.change("DELETE FROM players WHERE id = ?", [player])
        };
        self.erase(erase).await
    }
}

/// Adds a registered player, unless the name is another's.
pub fn register(db: &Connection, registration: &Registration) -> Result<Option<RowId>> {
    let Registration { name, key, password, first_game, accounts } = registration;
    let insert = "INSERT INTO players (name, folded, key_hash, password, first_game)
                  VALUES (?, ?, ?, ?, ?) ON CONFLICT (folded) DO NOTHING RETURNING id";
    let password = password.as_ref().map(|hash| &hash.0);
    let values = params![name.as_str(), name.folded(), key.0, password, first_game.word()];
    let Some(player) = db.value(insert, values).optional()? else {
        return Ok(None);
    };
    for (game, account) in accounts {
        accounts::save(db, player, *game, account)?;
    }
    Ok(Some(player))
}

pub fn set(db: &Connection, player: RowId, column: &'static str, to: impl ToSql) -> Result<bool> {
    db.change(&format!("UPDATE players SET {column} = ? WHERE id = ?"), (to, player))
}

pub fn exists(db: &Connection, player: RowId) -> Result<bool> {
    db.has("SELECT 1 FROM players WHERE id = ?", [player])
}

/// In the order of their rows.
pub fn names(db: &Connection) -> Result<Vec<Registered>> {
    names_after(db, RowId(i64::MIN))
}

fn names_after(db: &Connection, row: RowId) -> Result<Vec<Registered>> {
    let select = "SELECT id, name FROM players WHERE id > ? AND guest ISNULL ORDER BY id";
    db.all(select, [row], &|row| Ok(Registered { row: row.get(0)?, name: row.get(1)? }))
}

/// Brings the `folded` column up to date, since a new version, or a new Unicode, may fold a name
/// differently. If two names have become the same, both players stay.
pub fn fold_again(db: &Connection, names: &[Registered]) -> Result<()> {
    let mut select = db.prepare("SELECT folded FROM players WHERE guest ISNULL ORDER BY id")?;
    let mut stale = Vec::new();
    for (stored, player) in select.query_map([], |row| row.get::<_, Option<String>>(0))?.zip(names)
    {
        if stored?.as_deref() != Some(player.name.folded()) {
            stale.push((player.row, &player.name));
        }
    }
    // All are cleared first, because one's new form may be another's old one.
    for (player, _) in &stale {
        set(db, *player, "folded", None::<&str>)?;
    }
    let mut fold = db.prepare("UPDATE OR IGNORE players SET folded = ? WHERE id = ?")?;
    stale.iter().try_for_each(|(player, name)| fold.execute((name.folded(), player)).map(drop))
}
