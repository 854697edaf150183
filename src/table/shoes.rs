//! A room's succession of shoes: each one committed to, cut, dealt from and revealed.

use super::{Addressed, Event, Lineup, Player};
use crate::cards::{self, Card, Commitment, Cut, HashWords, Seed, Seeds, Shoe};
use crate::game::{Croupier, Play};
use crate::games::Preset;

/// All that it takes to recompute a shoe. It stays secret until the shoe is retired.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub commitment: Commitment,
    pub seed: Seed,
    pub cuts: Vec<Cut>,
    pub decks: u8,
    /// The cards that went in, if the shoe was a refill.
    pub refill: Option<Vec<Card>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Shoes {
    decks: u8,
    seeds: Seeds,
    next: Seed,
    current: Option<Shoe<HashWords>>,
    /// Oldest first. The last belongs to `current`, and any others ran dry in this round.
    unrevealed: Vec<Proof>,
    /// For the top of the first shoe.
    stack: Vec<Card>,
}

impl Shoes {
    pub fn new(decks: u8, mut seeds: Seeds, stack: Vec<Card>) -> Self {
        Self { decks, next: seeds.draw(), seeds, current: None, unrevealed: Vec::new(), stack }
    }

    /// The commitment to the shoe after the current one.
    pub fn next(&self) -> Commitment {
        self.next.commitment()
    }

    pub fn current(&self) -> Option<&Shoe<HashWords>> {
        self.current.as_ref()
    }

    /// The commitments of the shoes that the round in play has drawn from, the current one last.
    pub fn commitments(&self) -> impl Iterator<Item = Commitment> {
        self.unrevealed.iter().map(|proof| proof.commitment)
    }

    /// Replaces the shoe, or refills it if it ran dry in mid-round. Uses up the players' cuts.
    pub fn shuffle(&mut self, players: &mut [Player]) -> Event {
        let cuts: Vec<Cut> = players.iter_mut().filter_map(|player| player.cut.take()).collect();
        let seed = std::mem::replace(&mut self.next, self.seeds.draw());
        let words = seed.words(&cuts);
        let refill = self.current.as_mut().map(|shoe| {
            *shoe.words() = words.clone();
            shoe.refill().to_vec()
        });
        let shoe = self.current.get_or_insert_with(|| Shoe::new(self.decks, words));
        if !self.stack.is_empty() {
            shoe.stack(&std::mem::take(&mut self.stack));
        }

        let (commitment, cards) = (seed.commitment(), shoe.remaining());
        let next = self.next();
        let event = Event::Shuffle {
            cards,
            commitment,
            cuts: cuts.clone(),
            next,
            refill: refill.is_some(),
        };
        self.unrevealed.reserve_exact(1);
        self.unrevealed.push(Proof { commitment, seed, cuts, decks: self.decks, refill });
        event
    }

    /// Between rounds: retires the shoe if it has fewer than `least` cards, and gives up the
    /// proofs of all retired shoes.
    pub fn retire_below(&mut self, least: usize) -> impl Iterator<Item = Proof> {
        self.current.take_if(|shoe| shoe.is_spent(least));
        if let Some(shoe) = &mut self.current {
            shoe.discard_table();
        }
        let retired = self.unrevealed.len() - usize::from(self.current.is_some());
        self.unrevealed.drain(..retired)
    }
}

/// The table's side of a round: it deals from the shoes and turns plays into events.
pub(super) struct Felt<'a> {
    pub shoes: &'a mut Shoes,
    pub players: &'a mut [Player],
    pub events: &'a mut Vec<Addressed>,
    pub game: Preset,
    pub lineup: &'a Lineup,
    pub auto: bool,
}

impl Felt<'_> {
    fn shoe(&mut self) -> &mut Shoe<HashWords> {
        self.shoes.current.as_mut().expect("a round starts with a shoe")
    }
}

impl Croupier for Felt<'_> {
    fn draw(&mut self, face_down: bool) -> Card {
        if self.shoe().is_dry(face_down) {
            let event = self.shoes.shuffle(self.players);
            self.events.push(Addressed { to: None, event });
        }
        self.shoe().deal()
    }

    fn shuffle(&mut self, pot: &mut [Card]) {
        cards::shuffle(pot, self.shoe().words());
    }

    fn announce(&mut self, play: impl FnOnce() -> Play) {
        let event = Event::Play {
            play: play(),
            game: self.game,
            lineup: self.lineup.clone(),
            auto: self.auto,
        };
        self.events.push(Addressed { to: None, event });
    }
}
