//! The proof of docs/fairness.md, by which each card can be checked without opening any other.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::cards::{Card, Commitment, Cut, Words, shuffle};
use crate::engine::Shuffle;

pub const DECK_SIZE: usize = 52;

/// The secret that is hashed with one card. It goes only to those who see that card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Salt(#[serde(with = "hex")] [u8; 16]);

impl Salt {
    pub fn draw(words: &mut impl Words) -> Self {
        let mut bytes = [0; 16];
        bytes.as_chunks_mut().0.fill_with(|| words.word().to_be_bytes());
        Self(bytes)
    }

    pub fn hash(&self, card: Card) -> Commitment {
        let hash = Sha256::new_with_prefix(self.0).chain_update(card.code());
        Commitment::from_bytes(hash.finalize().into())
    }
}

/// All that is public of a deck.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seal {
    pub commitment: Commitment,
    pub cuts: Vec<Cut>,
    /// One for each card, in the order from before the cuts.
    pub hashes: Vec<Commitment>,
}

impl Seal {
    pub fn hash_of(hashes: &[Commitment]) -> Commitment {
        let all = hashes.iter().fold(Sha256::new(), |all, hash| all.chain_update(hash.as_bytes()));
        Commitment::from_bytes(all.finalize().into())
    }

    pub fn announcement(&self, next: Commitment) -> Shuffle {
        let Self { commitment, cuts, hashes } = self.clone();
        Shuffle { cards: DECK_SIZE, commitment, cuts, next, is_refill: false, hashes }
    }

    /// For each card in the order of the deal, its index among the hashes.
    pub fn dealing_order(&self) -> [usize; DECK_SIZE] {
        let mut order = std::array::from_fn(|index| index);
        shuffle(&mut order, &mut self.commitment.words(&self.cuts));
        order.reverse();
        order
    }
}
