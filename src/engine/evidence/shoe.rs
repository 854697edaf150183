//! One shoe, from its announcement to the order that its seed gives it.

use super::{Fault, Label};
use crate::cards::{Card, HashWords, shuffle};
use crate::engine::{Reveal, Shuffle};

/// Shuffles `cards` as the server does, and lists them from the first to be dealt.
pub fn dealing_order(mut cards: Vec<Card>, words: &mut HashWords) -> Vec<Card> {
    shuffle(&mut cards, words);
    cards.reverse();
    cards
}

/// By the index of their labels.
pub type Shoes = [Shoe];

pub struct Shoe {
    pub label: Label,
    /// Its `shuffle` and the line of that, unless the reader arrived later.
    pub shuffled: Option<(usize, Shuffle)>,
    /// How many decks the room's rules call for.
    pub decks: Option<u8>,
    /// Its cards are proved one by one, and it has no seed to reveal.
    pub is_sealed: bool,
    pub revealed: Option<Revealed>,
    /// How many of its cards were seen where the seed puts them.
    pub matched: usize,
}

pub struct Revealed {
    pub line: usize,
    pub order: Vec<Card>,
    /// What is left of the stream after the shuffle. A game shuffles with it in mid-round.
    pub words: HashWords,
    pub decks: usize,
    pub is_refill: bool,
}

impl Shoe {
    /// Recomputes the shoe, if `reveal` agrees with all that was said of it before.
    pub fn reveal(&mut self, line: usize, reveal: Reveal) -> Result<(), Fault> {
        let Reveal { seed, cuts, decks, refill, .. } = reveal;
        let fault = |problem: String| Err(Fault::at(line, Some(self.label), problem));
        let hash = seed.commitment();
        if hash != self.label.commitment {
            return fault(format!("the seed is not the one committed to: its SHA-256 is {hash}"));
        }
        if !(1..=8).contains(&decks) || self.decks.is_some_and(|ruled| ruled != decks) {
            return fault(format!("the rules do not give this shoe {decks} decks"));
        }

        let (decks, is_refill) = (usize::from(decks), refill.is_some());
        let mut cards = refill.unwrap_or_else(|| Card::in_order(decks * 52));
        if is_refill {
            cards.sort_unstable();
        }
        if let Some((earlier, shuffle)) = &self.shuffled {
            if shuffle.cuts != cuts {
                return fault(format!("the cuts are not those announced on line {earlier}"));
            }
            if (shuffle.cards, shuffle.is_refill) != (cards.len(), is_refill) {
                return fault(format!("these are not the cards announced on line {earlier}"));
            }
        }
        let mut words = seed.words(&cuts);
        let order = dealing_order(cards, &mut words);
        self.revealed = Some(Revealed { line, order, words, decks, is_refill });
        Ok(())
    }
}
