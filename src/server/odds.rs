//! Exact odds for the rooms that want them, computed once and off the runtime's workers.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{self, OnceCell};

use super::limits;
use crate::games::{Odds, Rules};
use crate::protocol::{Code, Error};

/// Keyed by [`Rules::for_odds`].
pub struct OddsCache {
    /// These are kept for good, and never queue behind the others.
    rated: Vec<(Rules, OnceCell<Arc<Odds>>)>,
    /// Least recently used first.
    others: Mutex<VecDeque<(Rules, Arc<Odds>)>>,
    /// Held while one of the others is computed, so that they never take more than one core.
    working: sync::Mutex<()>,
}

async fn compute(rules: Rules) -> Result<Arc<Odds>, Error> {
    tokio::task::spawn_blocking(move || Arc::new(rules.odds())).await.map_err(|_| {
        Error::new(Code::Unavailable, "the odds could not be worked out. Play on without them")
    })
}

impl OddsCache {
    pub fn new(rated: impl Iterator<Item = Rules>) -> Self {
        let rated = rated.filter_map(|rules| Some((rules.for_odds()?, OnceCell::new()))).collect();
        Self { rated, others: Mutex::default(), working: sync::Mutex::new(()) }
    }

    fn rated(&self, key: Rules) -> Option<&OnceCell<Arc<Odds>>> {
        self.rated.iter().find(|(rated, _)| *rated == key).map(|(_, odds)| odds)
    }

    /// Readies the odds of every rated game. A player is not treated as registered until this is
    /// done, so a room that grades a round never has to wait.
    pub async fn prepare_grading(&self) -> Result<(), Error> {
        for &(rules, _) in &self.rated {
            self.get(rules).await?;
        }
        Ok(())
    }

    /// The odds, if they have been computed.
    pub fn ready(&self, rules: Rules) -> Option<Arc<Odds>> {
        let key = rules.for_odds()?;
        if let Some(rated) = self.rated(key) {
            return rated.get().cloned();
        }
        let mut others = self.others.lock();
        let index = others.iter().position(|(known, _)| *known == key)?;
        let entry = others.remove(index)?;
        others.push_back(entry.clone());
        Some(entry.1)
    }

    /// The odds, if the game has any.
    pub async fn get(&self, rules: Rules) -> Result<Option<Arc<Odds>>, Error> {
        let Some(key) = rules.for_odds() else { return Ok(None) };
        if let Some(rated) = self.rated(key) {
            return rated.get_or_try_init(|| compute(key)).await.cloned().map(Some);
        }
        if let Some(odds) = self.ready(key) {
            return Ok(Some(odds));
        }
        let _working = self.working.lock().await;
        if let Some(odds) = self.ready(key) {
            return Ok(Some(odds));
        }
        let odds = compute(key).await?;
        let mut others = self.others.lock();
        if others.len() == limits::CACHED_ODDS {
            others.pop_front();
        }
        others.push_back((key, Arc::clone(&odds)));
        Ok(Some(odds))
    }
}
