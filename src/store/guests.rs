//! Guests, and where any player is.

use rusqlite::{Connection, Result};

use super::columns::json;
use super::{Failed, Sql, Store};
use crate::engine::Name;
use crate::records::{Fingerprint, KeyHash, RowId, Whereabouts};

/// How a guest came in over SSH. The same again brings them back.
#[derive(Clone, Debug)]
pub struct SshLogin {
    pub key: Fingerprint,
    pub user: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct NewGuest {
    /// One of those that [`Store::reserve_ids`] gave.
    pub row: RowId,
    pub name: Name,
    pub key: KeyHash,
    pub origin: Option<String>,
    pub ssh: Option<SshLogin>,
}

impl Store {
    /// The first of `count` ids in a row that nobody else will be given.
    pub async fn reserve_ids(&self, count: i64) -> Result<RowId, Failed> {
        self.write(move |db| reserve_ids(db, count)).await
    }

    pub async fn add_guest(&self, guest: NewGuest, at: Whereabouts) -> Result<(), Failed> {
        self.write(move |db| add(db, &guest).and_then(|()| move_to(db, guest.row, &at))).await
    }

    pub async fn move_to(
        &self,
        player: RowId,
        at: Whereabouts,
        has_played: bool,
    ) -> Result<(), Failed> {
        self.write(move |db| {
            if has_played {
                db.run(
                    "UPDATE players SET has_played = 1 WHERE id = ? AND NOT has_played",
                    [player],
                )?;
            }
            move_to(db, player, &at)
        })
        .await
    }

    /// Ends a gone guest's key before its time.
    pub async fn expire(&self, guest: RowId) -> Result<(), Failed> {
        let delete = "DELETE FROM players WHERE id = ? AND guest NOTNULL AND gone NOTNULL";
        self.write(move |db| db.run(delete, [guest])).await
    }
}

pub fn reserve_ids(db: &Connection, count: i64) -> Result<RowId> {
    let reserve =
        "UPDATE sqlite_sequence SET seq = seq + ?1 WHERE name = 'players' RETURNING seq - ?1 + 1";
    db.value(reserve, [count])
}

fn add(db: &Connection, NewGuest { row, name, key, origin, ssh }: &NewGuest) -> Result<()> {
    let ssh_key = ssh.as_ref().map(|ssh| ssh.key.0);
    let ssh_user = ssh.as_ref().and_then(|ssh| ssh.user.as_ref()).map(Name::folded);
    db.run(
        "INSERT INTO players (id, name, guest, key_hash, first_game, origin, ssh_key, ssh_user)
         VALUES (?, ?, ?, ?, '', ?, ?, ?)",
        (row, name.as_str(), name.folded(), key.0, origin, ssh_key, ssh_user),
    )
}

pub fn move_to(db: &Connection, player: RowId, at: &Whereabouts) -> Result<()> {
    let update = "UPDATE players SET (gone, room, ignored) = (?, ?, ?) WHERE id = ?";
    db.run(update, (at.gone, json(&at.room)?, json(&at.ignored)?, player))
}
