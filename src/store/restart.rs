//! What a graceful stop leaves for the next start.

use std::collections::HashMap;

use super::{Failed, Registration, Store, players, settings};
use crate::records::RowId;

const SAVE: &str = "restart";

impl Store {
    pub async fn put_save(&self, save: String) -> Result<(), Failed> {
        self.write(move |db| settings::set(db, SAVE, &save)).await
    }

    /// It is gone from the disk when this returns, so no crash can bring it back a second time.
    pub async fn take_save(&self) -> Result<Option<String>, Failed> {
        let save = self.look_up(|db| settings::get(db, SAVE)).await?;
        if save.is_some() {
            self.write(|db| db.execute("DELETE FROM settings WHERE name = ?", [SAVE])).await?;
        }
        Ok(save)
    }

    /// Those of these players who are still registered.
    pub async fn registrations(
        &self,
        rows: Vec<RowId>,
    ) -> Result<HashMap<RowId, Registration>, Failed> {
        let find = |db: &_, row| players::find(db, "id = ?", row).transpose();
        self.read(move |db| rows.into_iter().filter_map(|row| find(db, row)).collect()).await
    }
}
