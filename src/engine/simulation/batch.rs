use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

use crate::cards::Words;

/// Some of a run's rounds, with a random stream of their own.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub rounds: u64,
    seed: u64,
}

impl Batch {
    /// Cuts a run of `rounds` into batches of at most `size`.
    pub fn all(seed: u64, rounds: u64, size: u64) -> impl Iterator<Item = Self> {
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
        (0..rounds.div_ceil(size)).map(move |index| Self {
            rounds: size.min(rounds - index * size),
            seed: seeds.next_u64(),
        })
    }

    pub fn words(self) -> FastWords {
        FastWords::seed_from_u64(self.seed)
    }
}

/// Random words for shoes that nobody has to recompute or could gain by predicting.
pub type FastWords = Xoshiro256PlusPlus;

impl Words for FastWords {
    fn word(&mut self) -> u32 {
        self.next_u32()
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random_range(..bound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_batch_takes_what_is_left() {
        let sizes = |rounds| Batch::all(1, rounds, 10).map(|b| b.rounds).collect::<Vec<_>>();
        assert_eq!(sizes(25), [10, 10, 5]);
        assert_eq!(sizes(20), [10, 10]);
    }
}
