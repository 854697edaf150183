//! A ranking that is worked out once for all who read it.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::Instant;

/// One that has to pass so many rows may be so old. A smaller one is never older than the question.
const LARGE: usize = 1000;
const OLDEST: Duration = Duration::from_secs(2);

pub struct SharedRanking<T> {
    /// Held while it is worked out, so that the others wait for that.
    latest: Mutex<Option<Edition<T>>>,
    /// How many editions have been begun, which is the number of the next.
    begun: AtomicU64,
    /// Editions before this one are not to be shown.
    first_valid: AtomicU64,
}

struct Edition<T> {
    ranking: Arc<T>,
    number: u64,
    good_until: Instant,
}

impl<T> Default for SharedRanking<T> {
    fn default() -> Self {
        Self { latest: Mutex::new(None), begun: 0.into(), first_valid: 0.into() }
    }
}

impl<T> SharedRanking<T> {
    /// `work_out` gives the ranking and its number of rows, and is awaited only if need be.
    pub async fn get<E>(
        &self,
        work_out: impl Future<Output = Result<(T, usize), E>>,
    ) -> Result<Arc<T>, E> {
        let (next, first_valid) = (self.begun.load(SeqCst), self.first_valid.load(SeqCst));
        let mut latest = self.latest.lock().await;
        if let Some(Edition { ranking, number, good_until }) = &*latest
            && (*number >= next || *number >= first_valid && Instant::now() < *good_until)
        {
            return Ok(Arc::clone(ranking));
        }
        let number = self.begun.fetch_add(1, SeqCst);
        let (ranking, rows) = work_out.await?;
        let good_until = Instant::now() + if rows < LARGE { Duration::ZERO } else { OLDEST };
        let edition = latest.insert(Edition { ranking: Arc::new(ranking), number, good_until });
        Ok(Arc::clone(&edition.ranking))
    }

    /// For after a change that whoever asks from now on must see, however large the ranking is.
    pub fn forget(&self) {
        self.first_valid.fetch_max(self.begun.load(SeqCst), SeqCst);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use futures::future::join_all;
    use tokio::time::sleep;

    use super::*;

    /// Its editions are numbered from 1.
    #[derive(Default)]
    struct Board(SharedRanking<u32>, Cell<u32>);

    impl Board {
        async fn read(&self, rows: usize) -> u32 {
            let work_out = async {
                self.1.set(self.1.get() + 1);
                sleep(Duration::from_millis(10)).await;
                Ok::<_, ()>((self.1.get(), rows))
            };
            *self.0.get(work_out).await.unwrap()
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_crowd_shares_a_small_ranking_that_was_begun_after_it_asked() {
        let board = Board::default();
        let editions = join_all((0..200).map(|_| board.read(10))).await;
        assert_eq!(editions, [&[1][..], &[2; 199]].concat());
        assert_eq!(board.read(10).await, 3);
    }

    #[tokio::test(start_paused = true)]
    async fn a_large_one_serves_for_two_seconds_unless_it_is_forgotten() {
        let board = Board::default();
        assert_eq!(join_all((0..200).map(|_| board.read(LARGE))).await, [1; 200]);
        sleep(Duration::from_millis(1990)).await;
        assert_eq!(board.read(LARGE).await, 1);
        sleep(Duration::from_millis(10)).await;
        let forgetting = async { board.0.forget() };
        assert_eq!(tokio::join!(biased; board.read(LARGE), forgetting).0, 2);
        assert_eq!(board.read(LARGE).await, 3);
    }
}
