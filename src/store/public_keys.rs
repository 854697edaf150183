//! The SSH keys by which players are known.

use rusqlite::{Connection, OptionalExtension, Result};

use super::{Failed, Sql, Store, players};
use crate::records::{Fingerprint, MOST_PUBLIC_KEYS, RowId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotLinked {
    AnothersKey,
    TooMany,
    NoSuchPlayer,
}

impl Store {
    /// Succeeds too if the key is theirs already.
    pub async fn link(
        &self,
        player: RowId,
        key: Fingerprint,
    ) -> Result<Result<(), NotLinked>, Failed> {
        self.write(move |db| link(db, player, key)).await
    }

    /// `false` if the key was not theirs.
    pub async fn unlink(&self, player: RowId, key: Fingerprint) -> Result<bool, Failed> {
        let delete = "DELETE FROM public_keys WHERE player = ? AND fingerprint = ?";
        self.write(move |db| db.change(delete, (player, key.0))).await
    }
}

fn link(db: &Connection, player: RowId, key: Fingerprint) -> Result<Result<(), NotLinked>> {
    let select = "SELECT player FROM public_keys WHERE fingerprint = ?";
    let holder: Option<RowId> = db.value(select, [key.0]).optional()?;
    let linked: u32 = db.value("SELECT count(*) FROM public_keys WHERE player = ?", [player])?;
    Ok(match holder {
        Some(holder) if holder == player => Ok(()),
        Some(_) => Err(NotLinked::AnothersKey),
        None if linked >= MOST_PUBLIC_KEYS => Err(NotLinked::TooMany),
        None if !players::exists(db, player)? => Err(NotLinked::NoSuchPlayer),
        None => Ok(db.run("INSERT INTO public_keys VALUES (?, ?)", (key.0, player))?),
    })
}
