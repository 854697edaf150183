use std::collections::VecDeque;

use crate::cards::{self, Card, HashWords, Rank, Suit};
use crate::game::{Chips, Croupier, Entrant, Play, Seat};

/// Deals cards that are already known to a real round, and keeps what that round announces.
pub struct Replay {
    cards: std::vec::IntoIter<Card>,
    /// For the pots of War. Blackjack shuffles nothing in mid-round.
    words: Option<HashWords>,
    pub plays: VecDeque<Play>,
}

impl Replay {
    /// Dealt once the known cards have run out. A high card brings any round to an end.
    const FILLER: Card = Card::new(Rank::King, Suit::Spades);

    pub fn new(cards: Vec<Card>, words: Option<HashWords>) -> Self {
        Self { cards: cards.into_iter(), words, plays: VecDeque::new() }
    }
}

/// Only the order of the seats bears on the cards, and the bets not at all.
pub fn entrants(count: usize) -> Vec<Entrant> {
    Seat::all(Seat::MOST).take(count).map(|seat| Entrant { seat, bet: Chips::ZERO }).collect()
}

impl Croupier for Replay {
    fn draw(&mut self, _face_down: bool) -> Card {
        self.cards.next().unwrap_or(Self::FILLER)
    }

    fn shuffle(&mut self, pot: &mut [Card]) {
        if let Some(words) = &mut self.words {
            cards::shuffle(pot, words);
        }
    }

    fn announce(&mut self, play: impl FnOnce() -> Play) {
        self.plays.push_back(play());
    }
}
