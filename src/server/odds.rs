//! Exact odds for the rooms that want them, computed once and off the runtime's workers.

use std::collections::VecDeque;
use std::sync::{Arc, Once};

use parking_lot::Mutex;
use tokio::sync::{OnceCell, OwnedSemaphorePermit, Semaphore};

use crate::games::{Odds, Rules};
use crate::protocol::{Code, Error};
use crate::server::connection::admission::Origin;
use crate::server::limits;
use crate::server::sharing::Turns;

/// Keyed by [`Rules::for_odds`].
pub struct OddsCache {
    /// These are kept for good, and never queue behind the others.
    rated: Vec<(Rules, OnceCell<Arc<Odds>>)>,
    /// Least recently used first.
    others: Mutex<VecDeque<(Rules, Arc<Odds>)>>,
    /// For the others. An address's house players wait apart from its people, who wait for hints.
    turns: Turns<(Option<Origin>, bool)>,
    pins: Arc<Semaphore>,
    prepared: Once,
}

/// Odds that stay in memory for as long as a room's house players need them.
pub struct PinnedOdds {
    pub odds: Arc<Odds>,
    _permit: OwnedSemaphorePermit,
}

async fn compute(rules: Rules) -> Result<Arc<Odds>, Error> {
    tokio::task::spawn_blocking(move || Arc::new(rules.odds())).await.map_err(|_| {
        Error::new(Code::Unavailable, "the odds could not be worked out. Play on without them")
    })
}

impl OddsCache {
    pub fn new(rated: impl Iterator<Item = Rules>) -> Self {
        let rated = rated.filter_map(|rules| Some((rules.for_odds()?, OnceCell::new()))).collect();
        Self {
            rated,
            others: Mutex::default(),
            turns: Turns::new(limits::WAITING_REQUESTS),
            prepared: Once::new(),
            pins: Arc::new(Semaphore::new(limits::PINNED_ODDS)),
        }
    }

    fn rated(&self, key: Rules) -> Option<&OnceCell<Arc<Odds>>> {
        self.rated.iter().find(|(rated, _)| *rated == key).map(|(_, odds)| odds)
    }

    /// Starts on the odds of every rated game, so that a room that grades a round seldom waits.
    pub fn prepare_grading(self: &Arc<Self>) {
        self.prepared.call_once(|| {
            let cache = Arc::clone(self);
            tokio::spawn(async move {
                for &(rules, _) in &cache.rated {
                    let _one_core = cache.turns.take((None, true)).await;
                    let _ = cache.get(rules, None, false).await;
                }
            });
        });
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

    pub fn pin(&self, rules: Rules) -> Option<PinnedOdds> {
        let unrated = rules.for_odds().filter(|&key| self.rated(key).is_none())?;
        let permit = Arc::clone(&self.pins).try_acquire_owned().ok()?;
        Some(PinnedOdds { odds: self.ready(unrated)?, _permit: permit })
    }

    /// Does other slow work on odds, in the same turns.
    pub async fn in_turn<T: Send + 'static>(
        &self,
        origin: Option<Origin>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        self.turns.take((origin, false)).await?.run(work).await
    }

    /// The odds, if the game has any. Each address has a fair share of the time that they take.
    pub async fn get(
        &self,
        rules: Rules,
        origin: Option<Origin>,
        for_house: bool,
    ) -> Result<Option<Arc<Odds>>, Error> {
        let Some(key) = rules.for_odds() else { return Ok(None) };
        if let Some(rated) = self.rated(key) {
            return rated.get_or_try_init(|| compute(key)).await.cloned().map(Some);
        }
        if let Some(odds) = self.ready(key) {
            return Ok(Some(odds));
        }
        let turn = self.turns.take((origin, for_house)).await?;
        if let Some(odds) = self.ready(key) {
            return Ok(Some(odds));
        }
        let odds = turn.run(move || Arc::new(key.odds())).await?;
        let mut others = self.others.lock();
        if others.len() == limits::CACHED_ODDS {
            others.pop_front();
        }
        others.push_back((key, Arc::clone(&odds)));
        Ok(Some(odds))
    }
}

#[cfg(test)]
mod tests {
    use futures::StreamExt;
    use futures::stream::FuturesUnordered;

    use super::*;

    /// More rule sets than the cache keeps.
    fn odd_rules() -> Vec<Rules> {
        let with_decks = |decks| {
            ["push", "player", "dealer"].map(|ties| format!("simple decks={decks} ties={ties}"))
        };
        (2..=8).flat_map(with_decks).map(|rules| rules.parse().unwrap()).collect()
    }

    #[tokio::test]
    async fn a_hint_does_not_queue_behind_other_rooms_house_players() {
        let (cache, rules) = (OddsCache::new(std::iter::empty()), odd_rules());
        let ask =
            async |index: usize| cache.get(rules[index], None, index < 20).await.map(|_| index);
        let mut answers: FuturesUnordered<_> = (0..=20).map(ask).collect();
        let first_three: Vec<_> = answers.by_ref().take(3).collect().await;
        assert!(first_three.contains(&Ok(20)), "{first_three:?}");
    }

    #[tokio::test]
    async fn odds_are_released_once_they_are_neither_recent_nor_pinned() {
        let (cache, rules) = (OddsCache::new(std::iter::empty()), odd_rules());
        let first = Arc::downgrade(&cache.get(rules[0], None, true).await.unwrap().unwrap());
        let pinned = cache.pin(rules[0]);
        for &other in &rules[1..] {
            cache.get(other, None, false).await.unwrap();
        }
        assert!(first.upgrade().is_some());
        drop(pinned);
        assert!(first.upgrade().is_none());
    }
}
