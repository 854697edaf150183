//! For games that reveal their seeds: shoe after shoe, each committed to, cut, dealt and revealed.

use super::{Audience, Dealer, Host, Lineup, Proof, Reveal, Said, Shuffle};
use crate::cards::{self, Card, Cut, HashWords, Seed, Shoe};

#[derive(Clone, Debug, PartialEq)]
pub struct Shoes {
    decks: u8,
    current: Option<Shoe<HashWords>>,
    /// Oldest first. The last belongs to `current`, and any others ran dry in this round.
    unrevealed: Vec<Reveal>,
}

impl Shoes {
    pub fn new(decks: u8) -> Self {
        Self { decks, current: None, unrevealed: Vec::new() }
    }

    pub fn proof(&self, next: Seed) -> Proof {
        Proof {
            in_use: self.unrevealed.iter().map(|reveal| reveal.commitment).collect(),
            next: next.commitment(),
            cards_left: self.current.as_ref().map(Shoe::remaining),
        }
    }

    /// What is left of the shoe, if there is one. Their order must stay secret.
    pub fn undealt(&self) -> Option<&[Card]> {
        self.current.as_ref().map(Shoe::undealt)
    }

    /// Announces a round, after a new shoe if there is none.
    pub fn begin_round<'a, 'h, E>(&'a mut self, host: &'a mut Host<'h, E>) -> FromShoes<'a, 'h, E> {
        if self.current.is_none() {
            self.shuffle(host);
        }
        host.say(Said::Round { offset: self.shoe().dealt(), opening: None });
        self.dealer(host)
    }

    /// All that it announces is for everyone.
    pub fn dealer<'a, 'h, E>(&'a mut self, host: &'a mut Host<'h, E>) -> FromShoes<'a, 'h, E> {
        FromShoes { shoes: self, host }
    }

    fn shoe(&mut self) -> &mut Shoe<HashWords> {
        self.current.as_mut().expect("a round starts with a shoe")
    }

    /// Replaces the shoe, or refills it if it ran dry in mid-round.
    fn shuffle<E>(&mut self, host: &mut Host<'_, E>) {
        let (seed, mut cuts, stack) = host.source.draw();
        if cuts.is_empty() && host.source.is_secret() {
            cuts.push(Cut::dealers());
        }
        let words = seed.words(&cuts);
        let refill = self.current.as_mut().map(|shoe| {
            *shoe.words() = words.clone();
            shoe.refill().to_vec()
        });
        let shoe = self.current.get_or_insert_with(|| Shoe::new(self.decks, words));
        if !stack.is_empty() {
            shoe.stack(&stack);
        }
        let commitment = seed.commitment();
        host.say(Said::Shuffle(Shuffle {
            cards: shoe.remaining(),
            commitment,
            cuts: cuts.clone(),
            next: host.source.next().commitment(),
            is_refill: refill.is_some(),
            hashes: Vec::new(),
        }));
        self.unrevealed.push(Reveal { commitment, seed, cuts, decks: self.decks, refill });
    }

    /// Between rounds: retires the shoe if it has fewer than `least` cards, and reveals all
    /// retired shoes.
    pub fn retire_below<E>(&mut self, least: usize, host: &mut Host<'_, E>) {
        self.current.take_if(|shoe| shoe.is_spent(least));
        if let Some(shoe) = &mut self.current {
            shoe.discard_table();
        }
        let retired = self.unrevealed.len() - usize::from(self.current.is_some());
        self.unrevealed.drain(..retired).for_each(|reveal| host.say(Said::Reveal(reveal)));
    }

    /// Panics unless the shoe and the cards `on_table` make up whole decks.
    #[cfg(test)]
    pub fn check(&self, on_table: Vec<Card>) {
        let Some(off_table) = self.current.as_ref().and_then(Shoe::off_table) else { return };
        let mut counts = [[0; 13]; 4];
        for card in off_table.into_iter().chain(on_table) {
            counts[card.suit() as usize][card.rank() as usize - 1] += 1;
        }
        assert_eq!(counts, [[self.decks; 13]; 4], "copies of each card");
    }
}

pub struct FromShoes<'a, 'h, E> {
    shoes: &'a mut Shoes,
    host: &'a mut Host<'h, E>,
}

impl<E> Dealer<E> for FromShoes<'_, '_, E> {
    fn draw(&mut self, face_down: bool) -> Card {
        if self.shoes.shoe().is_dry(face_down) {
            self.shoes.shuffle(self.host);
        }
        self.shoes.shoe().deal()
    }

    fn shuffle(&mut self, pot: &mut [Card]) {
        cards::shuffle(pot, self.shoes.shoe().words());
    }

    fn announce(&mut self, event: impl FnOnce(&Lineup) -> E) {
        self.host.say(Said::Play(Audience::Everyone, event(self.host.lineup)));
    }

    fn is_auto(&self) -> bool {
        self.host.is_auto
    }
}
