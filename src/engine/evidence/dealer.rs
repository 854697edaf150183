use std::collections::VecDeque;

use crate::cards::{self, Card, HashWords, Rank, Suit};
use crate::engine::{Chips, Dealer, Entrant, Lineup, Name, PlayerId, Seat, Who};

/// Deals cards that are already known to a real round, and keeps what that round announces.
pub struct Replay<E> {
    cards: std::vec::IntoIter<Card>,
    /// For a game that shuffles in mid-round.
    words: Option<HashWords>,
    pub lineup: Lineup,
    pub events: VecDeque<E>,
}

impl<E> Replay<E> {
    /// Dealt once the known cards have run out. A high card brings any round to an end.
    const FILLER: Card = Card::new(Rank::King, Suit::Spades);

    /// Only the order of the seats bears on the cards, so the players take the first ones.
    pub fn new(players: &[Name], cards: Vec<Card>, words: Option<HashWords>) -> Self {
        let seated = Seat::all(Seat::MOST).zip(players.iter().cloned());
        let lineup = seated.map(|(seat, name)| Who { id: PlayerId::Unknown, name, seat }).collect();
        Self { cards: cards.into_iter(), words, lineup: Lineup(lineup), events: VecDeque::new() }
    }

    pub fn entrants(&self) -> Vec<Entrant> {
        self.lineup.0.iter().map(|who| Entrant { seat: who.seat, bet: Chips::ZERO }).collect()
    }
}

impl<E> Dealer<E> for Replay<E> {
    fn draw(&mut self, _face_down: bool) -> Card {
        self.cards.next().unwrap_or(Self::FILLER)
    }

    fn shuffle(&mut self, pot: &mut [Card]) {
        if let Some(words) = &mut self.words {
            cards::shuffle(pot, words);
        }
    }

    fn announce(&mut self, event: impl FnOnce(&Lineup) -> E) {
        self.events.push_back(event(&self.lineup));
    }
}
