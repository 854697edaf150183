use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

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
        FastWords(self.seed)
    }
}

/// Random words for shoes that nobody has to recompute or could gain by predicting: Wang Yi's
/// public-domain wyrand, which takes one addition and one multiplication.
pub struct FastWords(u64);

impl FastWords {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8bb8_4b93_962e_acc9);
        (product >> 64) as u64 ^ product as u64
    }
}

impl Words for FastWords {
    fn word(&mut self) -> u32 {
        self.next() as u32
    }

    /// Multiplies instead of dividing. From 64 bits, no index is favoured by even one in 10^16.
    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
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
