//! Exact odds for the rooms that want them, computed once and off the runtime's workers.

use std::collections::VecDeque;
use std::sync::Arc;

use tokio::sync::{Mutex, OnceCell};

use super::{Lock, limits};
use crate::game::Chips;
use crate::game::blackjack::{Reshuffle, Rules};
use crate::odds::Analysis;
use crate::protocol::{Code, Error};

pub struct Analyst {
    /// These are kept for good, and never queue behind the others.
    rated: Vec<(Rules, OnceCell<Arc<Analysis>>)>,
    /// Least recently used first.
    others: Lock<VecDeque<(Rules, Arc<Analysis>)>>,
    /// Held while one of the others is computed, so that they never take more than one core.
    working: Mutex<()>,
}

/// The rules without the options that make no difference to the odds.
fn essence(rules: &Rules) -> Rules {
    Rules { reshuffle: Reshuffle::Always, min: Chips::ZERO, max: Chips::ZERO, ..*rules }
}

async fn compute(rules: Rules) -> Result<Arc<Analysis>, Error> {
    let analysis = tokio::task::spawn_blocking(move || Arc::new(Analysis::new(&rules))).await;
    analysis.map_err(|_| {
        Error::new(Code::Unavailable, "the odds could not be worked out. Play on without them")
    })
}

impl Analyst {
    pub fn new(rated: impl Iterator<Item = Rules>) -> Self {
        let rated = rated.map(|rules| (essence(&rules), OnceCell::new())).collect();
        Self { rated, others: Lock::default(), working: Mutex::new(()) }
    }

    fn rated(&self, rules: &Rules) -> Option<&OnceCell<Arc<Analysis>>> {
        self.rated.iter().find(|(rated, _)| *rated == essence(rules)).map(|(_, analysis)| analysis)
    }

    /// Readies every rated analysis. A player is not treated as registered until this is done,
    /// so a room that grades a round never has to wait.
    pub async fn prepare_grading(&self) -> Result<(), Error> {
        for (rules, _) in &self.rated {
            self.analysis(rules).await?;
        }
        Ok(())
    }

    pub fn for_grading(&self, rules: &Rules) -> Option<&Analysis> {
        self.rated(rules)?.get().map(Arc::as_ref)
    }

    pub async fn analysis(&self, rules: &Rules) -> Result<Arc<Analysis>, Error> {
        let rules = essence(rules);
        if let Some(rated) = self.rated(&rules) {
            return rated.get_or_try_init(|| compute(rules)).await.cloned();
        }
        if let Some(analysis) = self.cached(&rules) {
            return Ok(analysis);
        }
        let _working = self.working.lock().await;
        if let Some(analysis) = self.cached(&rules) {
            return Ok(analysis);
        }
        self.make_room()?;
        let analysis = compute(rules).await?;
        self.others.lock().push_back((rules, Arc::clone(&analysis)));
        Ok(analysis)
    }

    fn cached(&self, rules: &Rules) -> Option<Arc<Analysis>> {
        let mut others = self.others.lock();
        let index = others.iter().position(|(known, _)| known == rules)?;
        let entry = others.remove(index)?;
        others.push_back(entry.clone());
        Some(entry.1)
    }

    /// Forgets the oldest analyses that nobody holds. Forgetting any other would free nothing.
    fn make_room(&self) -> Result<(), Error> {
        let mut others = self.others.lock();
        while others.len() >= limits::CACHED_ANALYSES
            && let Some(unused) =
                others.iter().position(|(_, analysis)| Arc::strong_count(analysis) == 1)
        {
            others.remove(unused);
        }
        if others.len() < limits::LIVE_ANALYSES {
            return Ok(());
        }
        Err(Error::new(
            Code::Unavailable,
            "too many unusual rule sets are in use. Try later, or in a rated room",
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::blackjack::Ties;

    #[tokio::test]
    async fn the_cache_is_bounded_but_keeps_what_is_held() {
        let analyst = Analyst::new([Rules::SIMPLE].into_iter());
        let with_decks =
            |decks| Ties::ALL.iter().map(move |&ties| Rules { decks, ties, ..Rules::SIMPLE });
        let odd_rules: Vec<_> = (2..=8).flat_map(with_decks).collect();
        let held = analyst.analysis(&odd_rules[0]).await.unwrap();
        for rules in &odd_rules {
            analyst.analysis(rules).await.unwrap();
        }
        assert!(odd_rules.len() > limits::CACHED_ANALYSES);
        assert_eq!(analyst.others.lock().len(), limits::CACHED_ANALYSES);

        let other_limits =
            Rules { max: Chips::whole(7), reshuffle: Reshuffle::Below(3), ..odd_rules[0] };
        assert!(Arc::ptr_eq(&held, &analyst.analysis(&other_limits).await.unwrap()));
    }
}
