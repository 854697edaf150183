//! The boards of `TOP`.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::SharedRanking;
use crate::games::Preset;
use crate::records::{Board, Rankings, RowId};
use crate::server::limits;
use crate::store::{Failed, Ranking, Store};

type Key = (Board, Option<Preset>);

#[derive(Default)]
pub struct Boards(Mutex<HashMap<Key, Arc<SharedRanking<Ranking>>>>);

impl Boards {
    /// The best accounts in one game, or in all, and the best of `asker`'s.
    pub async fn top(
        &self,
        store: &Store,
        board: Board,
        game: Option<Preset>,
        asker: Option<RowId>,
    ) -> Result<Rankings, Failed> {
        let shared = Arc::clone(self.0.lock().entry((board, game)).or_default());
        let ranking = shared.get(store.ranking(board, game, limits::LISTED_PLAYERS)).await?;
        store.top(ranking, asker).await
    }

    pub fn forget(&self) {
        self.0.lock().values().for_each(|shared| shared.forget());
    }
}
