//! The keys and passwords by which registered players prove who they are.

use rusqlite::{Connection, Result};

use super::players::{self, Registration, set};
use super::{Failed, Store};
use crate::records::{KeyHash, MOST_SPARE_KEYS, PasswordHash, RowId};

pub const HOLDS_KEY: &str =
    "key_hash = ?1 OR id = (SELECT player FROM spare_keys WHERE key_hash = ?1)";

/// A change to one player answers `false` if they have been deleted.
impl Store {
    /// The player whose key, or spare key, this is.
    pub async fn find(&self, key: KeyHash) -> Result<Option<(RowId, Registration)>, Failed> {
        self.look_up(move |db| players::find(db, HOLDS_KEY, key.0)).await
    }

    /// Replaces the player's key, and revokes their spare ones.
    pub async fn set_key(&self, player: RowId, key: KeyHash) -> Result<bool, Failed> {
        self.write(move |db| set_key(db, player, key)).await
    }

    /// Like `set_key`, and ends every other way in: the password and the linked keys.
    pub async fn reset_key(&self, player: RowId, key: KeyHash) -> Result<bool, Failed> {
        self.write(move |db| {
            db.execute("DELETE FROM public_keys WHERE player = ?", [player])?;
            set(db, player, "password", None::<&str>)?;
            set_key(db, player, key)
        })
        .await
    }

    /// Revokes the spare keys but for `in_use`, since the old password may have fetched them.
    pub async fn set_password(
        &self,
        player: RowId,
        hash: PasswordHash,
        in_use: Option<KeyHash>,
    ) -> Result<bool, Failed> {
        self.write(move |db| {
            let revoke = "DELETE FROM spare_keys WHERE player = ? AND key_hash IS NOT ?";
            db.execute(revoke, (player, in_use.map(|key| key.0)))?;
            set(db, player, "password", &hash.0)
        })
        .await
    }

    /// The oldest makes way, if the player has enough.
    pub async fn add_spare_key(&self, player: RowId, key: KeyHash) -> Result<bool, Failed> {
        self.write(move |db| {
            let insert = "INSERT INTO spare_keys SELECT NULL, ?, id FROM players WHERE id = ?";
            let added = db.execute(insert, (key.0, player))?;
            db.execute(
                "DELETE FROM spare_keys WHERE id IN
                     (SELECT id FROM spare_keys WHERE player = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                (player, MOST_SPARE_KEYS),
            )?;
            Ok(added > 0)
        })
        .await
    }
}

fn set_key(db: &Connection, player: RowId, key: KeyHash) -> Result<bool> {
    db.execute("DELETE FROM spare_keys WHERE player = ?", [player])?;
    set(db, player, "key_hash", key.0)
}
