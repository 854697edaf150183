//! A room's succession of shoes: each one committed to, cut, dealt from and revealed.

use super::{Context, Player, To};
use crate::cards::{self, Card, Commitment, Cut, HashWords, Seed, Seeds, Shoe};
use crate::engine::{Dealer, Lineup, Reveal, Shuffle};
use crate::games::Event;
use crate::protocol::Message;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Shoes {
    decks: u8,
    seeds: Seeds,
    next: Seed,
    current: Option<Shoe<HashWords>>,
    /// Oldest first. The last belongs to `current`, and any others ran dry in this round.
    unrevealed: Vec<Reveal>,
    /// For the top of the first shoe.
    stack: Vec<Card>,
    /// The host has fixed neither the seeds nor any cards.
    is_secret: bool,
}

impl Shoes {
    pub fn new(decks: u8, mut seeds: Seeds, stack: Vec<Card>) -> Self {
        let is_secret = seeds == Seeds::System && stack.is_empty();
        Self {
            decks,
            next: seeds.draw(),
            seeds,
            current: None,
            unrevealed: Vec::new(),
            stack,
            is_secret,
        }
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
    pub fn shuffle(&mut self, players: &mut [Player]) -> Message {
        let mut cuts: Vec<Cut> =
            players.iter_mut().filter_map(|player| Some(*player.cut.take()?)).collect();
        if cuts.is_empty() && self.is_secret {
            cuts.push(Cut::dealers());
        }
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

        let (commitment, cards, is_refill) =
            (seed.commitment(), shoe.remaining(), refill.is_some());
        let event = Shuffle { cards, commitment, cuts: cuts.clone(), next: self.next(), is_refill };
        self.unrevealed.reserve_exact(1);
        self.unrevealed.push(Reveal { commitment, seed, cuts, decks: self.decks, refill });
        Message::Shuffle(event)
    }

    /// Between rounds: retires the shoe for one of another size. The next commitment stands.
    pub fn change_to(&mut self, decks: u8, cx: &mut Context<'_>) {
        self.retire_below(usize::MAX, cx);
        self.decks = decks;
    }

    /// Between rounds: retires the shoe if it has fewer than `least` cards, and reveals
    /// all retired shoes.
    pub fn retire_below(&mut self, least: usize, cx: &mut Context<'_>) {
        self.current.take_if(|shoe| shoe.is_spent(least));
        if let Some(shoe) = &mut self.current {
            shoe.discard_table();
        }
        let retired = self.unrevealed.len() - usize::from(self.current.is_some());
        self.unrevealed
            .drain(..retired)
            .for_each(|proof| cx.announce(Message::Reveal(proof.into())));
    }
}

/// The table's side of a round: it deals from the shoes and turns its events into messages.
pub(super) struct TableDealer<'a> {
    pub shoes: &'a mut Shoes,
    pub players: &'a mut [Player],
    pub messages: &'a mut Vec<(To, Message)>,
    pub lineup: &'a Lineup,
    pub auto: bool,
}

impl TableDealer<'_> {
    fn shoe(&mut self) -> &mut Shoe<HashWords> {
        self.shoes.current.as_mut().expect("a round starts with a shoe")
    }
}

impl Dealer<Event> for TableDealer<'_> {
    fn draw(&mut self, face_down: bool) -> Card {
        if self.shoe().is_dry(face_down) {
            self.messages.push((To::Story(None), self.shoes.shuffle(self.players)));
        }
        self.shoe().deal()
    }

    fn shuffle(&mut self, pot: &mut [Card]) {
        cards::shuffle(pot, self.shoe().words());
    }

    fn announce(&mut self, event: impl FnOnce(&Lineup) -> Event) {
        let event = event(self.lineup);
        self.messages.push((To::Story(event.only_for()), Message::Game(event)));
    }

    fn is_auto(&self) -> bool {
        self.auto
    }
}
