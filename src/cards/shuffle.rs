//! The shuffle of docs/fairness.md. It is spelled out here, not taken from `rand`, because
//! players recompute it in other languages and it must never change.

use sha2::{Digest, Sha256};

/// A source of uniformly random 32-bit words.
pub trait Words {
    fn word(&mut self) -> u32;

    /// A uniform index below `bound`. Words that would favour low indexes are passed over.
    fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        let limit = (1 << 32) - (1 << 32) % bound;
        loop {
            let word = u64::from(self.word());
            if word < limit {
                return (word % bound) as usize;
            }
        }
    }
}

/// SHA-256 in counter mode, read as big-endian words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HashWords {
    key: [u8; 32],
    block: [u8; 32],
    taken: u64,
}

impl HashWords {
    pub(super) fn new(key: [u8; 32]) -> Self {
        Self { key, block: [0; 32], taken: 0 }
    }
}

impl Words for HashWords {
    fn word(&mut self) -> u32 {
        let (block, index) = (self.taken / 8, self.taken as usize % 8);
        if index == 0 {
            let hash = Sha256::new_with_prefix(self.key).chain_update(block.to_be_bytes());
            self.block = hash.finalize().into();
        }
        self.taken += 1;
        u32::from_be_bytes(self.block.as_chunks().0[index])
    }
}

/// One step of the shuffle: which of `len` items goes last. A single item takes no word.
pub(super) fn pick_last(len: usize, words: &mut impl Words) -> usize {
    if len > 1 { words.below(len) } else { 0 }
}

/// Fisher-Yates, from the last index down.
pub fn shuffle<T>(items: &mut [T], words: &mut impl Words) {
    for len in (2..=items.len()).rev() {
        items.swap(len - 1, pick_last(len, words));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::cards::Seeds;

    #[test]
    fn all_24_orders_of_four_cards_pass_a_chi_square_test() {
        let mut seeds = Seeds::repeatable(1, "chi-square");
        let mut counts: HashMap<[u8; 4], f64> = HashMap::new();
        for _ in 0..240_000 {
            let mut cards = [0, 1, 2, 3];
            shuffle(&mut cards, &mut seeds.draw().words(&[]));
            *counts.entry(cards).or_default() += 1.0;
        }
        let chi_square: f64 = counts.values().map(|n| (n - 10_000.0).powi(2) / 10_000.0).sum();
        assert_eq!(counts.len(), 24);
        // The 99.9th percentile at 23 degrees of freedom.
        assert!(chi_square < 49.73, "{chi_square}");
    }

    #[test]
    fn a_word_that_would_bias_the_index_is_passed_over() {
        struct Listed(Vec<u32>);
        impl Words for Listed {
            fn word(&mut self) -> u32 {
                self.0.remove(0)
            }
        }
        // 2^32 mod 3 is 1, so only the very last word is out.
        assert_eq!(Listed(vec![u32::MAX, 7]).below(3), 1);
        assert_eq!(Listed(vec![u32::MAX - 1, 7]).below(3), 2);
    }
}
