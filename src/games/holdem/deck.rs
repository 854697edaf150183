//! The cards of one hand, in the order of the deal.

use std::ops::Range;
use std::sync::Arc;

use super::events::Opened;
use super::seal::{DECK_SIZE, Salt, Seal};
use crate::cards::{Card, Commitment, Cut, Seed, Words, shuffle};

/// A deck in a secret order, which has been committed to and has yet to be cut.
#[derive(Clone, Debug, PartialEq)]
pub struct SealedDeck {
    cards: Vec<Card>,
    salts: Vec<Salt>,
    seal: Seal,
}

impl SealedDeck {
    pub fn new(seed: Seed) -> Self {
        let mut words = seed.stream("deck");
        let Deck { cards, .. } = Deck::shuffled(&mut words);
        let salts: Vec<_> = cards.iter().map(|_| Salt::draw(&mut words)).collect();
        let hashes: Vec<_> =
            salts.iter().zip(&cards).map(|(salt, &card)| salt.hash(card)).collect();
        let seal = Seal { commitment: Seal::hash_of(&hashes), cuts: Vec::new(), hashes };
        Self { cards, salts, seal }
    }

    pub fn commitment(&self) -> Commitment {
        self.seal.commitment
    }

    pub fn cut(self, cuts: Vec<Cut>) -> Deck {
        let seal = Seal { cuts, ..self.seal };
        let order = seal.dealing_order();
        Deck {
            cards: order.map(|index| self.cards[index]).into(),
            salts: order.map(|index| self.salts[index]).into(),
            seal: Some(Arc::new(seal)),
            unknown: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Deck {
    cards: Vec<Card>,
    /// Empty without a seal.
    salts: Vec<Salt>,
    seal: Option<Arc<Seal>>,
    /// In an audit, the places of the cards that the reader never saw. Any others stand in.
    unknown: Vec<usize>,
}

impl Deck {
    /// A deck with no proof.
    pub fn shuffled(words: &mut impl Words) -> Self {
        let mut cards = Card::in_order(DECK_SIZE);
        shuffle(&mut cards, words);
        Self { cards, salts: Vec::new(), seal: None, unknown: Vec::new() }
    }

    /// As much of a deck as one reader saw. No card may be there twice.
    pub fn partly_known(seen: &[Option<Card>; DECK_SIZE]) -> Self {
        let mut others = Card::in_order(DECK_SIZE);
        others.retain(|&card| !seen.contains(&Some(card)));
        Self {
            cards: seen.iter().filter_map(|card| card.or_else(|| others.pop())).collect(),
            salts: Vec::new(),
            seal: None,
            unknown: (0..DECK_SIZE).filter(|&place| seen[place].is_none()).collect(),
        }
    }

    /// Moves `top` to the top, and skips any card that is there already. The proof then fails.
    pub fn stack(&mut self, top: &[Card]) {
        let mut placed = 0;
        for card in top {
            if let Some(offset) = self.cards[placed..].iter().position(|other| other == card) {
                self.cards.swap(placed, placed + offset);
                placed += 1;
            }
        }
    }

    pub fn seal(&self) -> Option<&Arc<Seal>> {
        self.seal.as_ref()
    }

    pub fn hole(&self, layout: Layout, player: usize) -> [Card; 2] {
        layout.hole(player).map(|place| self.cards[place])
    }

    pub fn knows_hole(&self, layout: Layout, player: usize) -> bool {
        !self.unknown.contains(&layout.hole(player)[0])
    }

    pub fn board(&self, layout: Layout, size: usize) -> &[Card] {
        &self.cards[layout.board(0..size)]
    }

    pub fn open(&self, places: impl IntoIterator<Item = usize> + Clone) -> Opened {
        Opened {
            cards: places.clone().into_iter().map(|place| self.cards[place]).collect(),
            salts: places.into_iter().filter_map(|place| self.salts.get(place).copied()).collect(),
        }
    }
}

/// Where each card goes: one at a time round the players, twice, and then to the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub players: usize,
}

impl Layout {
    pub fn hole(self, player: usize) -> [usize; 2] {
        [player, self.players + player]
    }

    pub fn board(self, cards: Range<usize>) -> Range<usize> {
        2 * self.players + cards.start..2 * self.players + cards.end
    }
}
