//! The contest's standings, worked out once for all who read them.

use std::sync::Arc;

use crate::classroom::Standings;
use crate::server::sharing::SharedRanking;
use crate::store::{Failed, Store};

pub struct Rankings {
    pub store: Arc<Store>,
    latest: SharedRanking<Standings>,
}

impl Rankings {
    pub fn new(store: Arc<Store>) -> Self {
        Self { store, latest: SharedRanking::default() }
    }

    pub async fn get(&self) -> Result<Arc<Standings>, Failed> {
        let work_out = async {
            let standings = self.store.standings().await?;
            let rows = standings.rows_read();
            Ok((standings, rows))
        };
        self.latest.get(work_out).await
    }

    /// After a change that the next reader must see, however large the class is.
    pub fn forget(&self) {
        self.latest.forget();
    }
}
