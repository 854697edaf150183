//! The one way in which costly work is shared out: a piece at a time, with addresses taking turns.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::{self, OwnedMutexGuard};

use crate::protocol::{Code, Error};
use crate::server::connection::admission::Origin;

type Line = sync::Mutex<()>;

/// Each address waits in a line of its own, and only the first of each line waits for the work. So
/// a flood is behind itself, and anyone else is behind one piece of it.
pub struct Turns<K = Option<Origin>> {
    /// Of lines, and of askers in each.
    most: usize,
    lines: Mutex<HashMap<K, Weak<Line>>>,
    work: Arc<Line>,
}

/// The next asker goes on once this is dropped.
pub struct Turn(Arc<[OwnedMutexGuard<()>; 2]>);

impl<K: Eq + Hash> Turns<K> {
    pub fn new(most: usize) -> Self {
        Self { most, lines: Mutex::default(), work: Arc::default() }
    }

    /// Refuses at once if there is no room to wait.
    pub async fn take(&self, asker: K) -> Result<Turn, Error> {
        let busy = "the server has too many such requests waiting. Try again in a moment";
        let line = self.join(asker).ok_or_else(|| Error::new(Code::TooFast, busy))?;
        let first_in_line = line.lock_owned().await;
        Ok(Turn(Arc::new([Arc::clone(&self.work).lock_owned().await, first_in_line])))
    }

    fn join(&self, asker: K) -> Option<Arc<Line>> {
        let lines = &mut *self.lines.lock();
        if let Some(line) = lines.get(&asker).and_then(Weak::upgrade) {
            return (Arc::strong_count(&line) <= self.most).then_some(line);
        }
        lines.retain(|_, line| line.strong_count() > 0);
        let line = (lines.len() < self.most).then(Arc::default)?;
        lines.insert(asker, Arc::downgrade(&line));
        Some(line)
    }
}

impl Turn {
    /// Runs `work` away from the tables. The turn lasts until it is done, even if the asker goes.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let turn = Arc::clone(&self.0);
        let done = tokio::task::spawn_blocking(move || (work(), turn).0).await;
        done.map_err(|_| Error::new(Code::Unavailable, "the server could not do that. Try again"))
    }
}

#[cfg(test)]
mod tests {
    use futures::future::join_all;
    use tokio::task::yield_now;

    use super::*;

    /// What becomes of askers who all come at once, in the order in which it does.
    async fn serve(turns: &Turns<char>, askers: &str) -> String {
        let story = Mutex::new(String::new());
        join_all(askers.chars().map(async |asker| {
            let turn = turns.take(asker).await;
            story.lock().push(if turn.is_ok() { asker } else { asker.to_ascii_uppercase() });
            yield_now().await;
        }))
        .await;
        story.into_inner()
    }

    #[tokio::test]
    async fn a_newcomer_is_behind_one_piece_of_a_flood() {
        assert_eq!(serve(&Turns::new(9), "aaaabbc").await, "abcabaa");
    }

    #[tokio::test]
    async fn a_full_line_and_a_line_too_many_are_refused_at_once_and_only_for_now() {
        let turns = Turns::new(2);
        assert_eq!(serve(&turns, "aaabc").await, "aACba");
        assert_eq!(serve(&turns, "cd").await, "cd");
    }
}
