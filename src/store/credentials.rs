//! The keys and passwords by which players prove who they are.

use rusqlite::{Connection, Result};

use super::players::set;
use super::{Failed, Sql, Store};
use crate::records::{Fingerprint, Key, KeyHash, MOST_SPARE_KEYS, PasswordHash, RowId};

/// A change to one player answers `false` if they have been deleted.
impl Store {
    /// Replaces the player's key, and revokes their spare ones.
    pub async fn set_key(&self, player: RowId, key: KeyHash) -> Result<bool, Failed> {
        self.write(move |db| set_key(db, player, key)).await
    }

    /// Like `set_key`, and ends every other way in: the password and the linked keys.
    pub async fn reset_key(&self, player: RowId, key: KeyHash) -> Result<bool, Failed> {
        self.write(move |db| {
            db.execute("DELETE FROM public_keys WHERE player = ?", [player])?;
            set(db, player, "password", None::<&str>)?;
            set(db, player, "ssh_key", None::<&[u8]>)?;
            set_key(db, player, key)
        })
        .await
    }

    /// Whoever knew the old password may have fetched keys or linked some, so a change ends all but
    /// those `in_use`. A first password ends only the spare keys.
    pub async fn set_password(
        &self,
        player: RowId,
        hash: PasswordHash,
        in_use: (Option<KeyHash>, Option<Fingerprint>),
    ) -> Result<bool, Failed> {
        let (key, public_key) = (in_use.0, in_use.1.map(|key| key.0));
        self.write(move |db| {
            if db.has("SELECT 1 FROM players WHERE id = ? AND password NOTNULL", [player])? {
                let unlink = "DELETE FROM public_keys WHERE player = ? AND fingerprint IS NOT ?";
                db.execute(unlink, (player, public_key))?;
                set_key(db, player, key.unwrap_or_else(|| Key::random().hash()))?;
            }
            let revoke = "DELETE FROM spare_keys WHERE player = ? AND key_hash IS NOT ?";
            db.execute(revoke, (player, key.map(|key| key.0)))?;
            set(db, player, "password", &hash.0)
        })
        .await
    }

    /// The oldest makes way, if the player has enough.
    pub async fn add_spare_key(&self, player: RowId, key: KeyHash) -> Result<bool, Failed> {
        let insert = "INSERT INTO spare_keys SELECT NULL, ?, id FROM players WHERE id = ?";
        let trim = "DELETE FROM spare_keys WHERE id IN
            (SELECT id FROM spare_keys WHERE player = ? ORDER BY id DESC LIMIT -1 OFFSET ?)";
        self.write(move |db| {
            let is_added = db.change(insert, (key.0, player))?;
            db.run(trim, (player, MOST_SPARE_KEYS)).map(|()| is_added)
        })
        .await
    }
}

fn set_key(db: &Connection, player: RowId, key: KeyHash) -> Result<bool> {
    db.execute("DELETE FROM spare_keys WHERE player = ?", [player])?;
    set(db, player, "key_hash", key.0)
}
