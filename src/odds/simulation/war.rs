use std::ops::Add;

use super::batch::FastWords;
use super::{Batch, Simulation, Tally};
use crate::cards::{Card, Shoe, shuffle};
use crate::game::war::{Round, Rules};
use crate::game::{Chips, Croupier, Entrant, Move, Play, Seat};

/// How long games of War are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lengths {
    pub battles: Tally,
    pub wars: Tally,
}

impl Add for Lengths {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { battles: self.battles + other.battles, wars: self.wars + other.wars }
    }
}

/// A round of War is a whole game.
impl Simulation for Rules {
    type Tally = Lengths;

    const BATCH: u64 = 500;

    fn play(&self, batch: Batch) -> Lengths {
        let entrant = Entrant { seat: Seat::FIRST, bet: Chips::ZERO };
        let mut counter = Counter { deck: Shoe::new(1, batch.words()), battles: 0, wars: 0 };
        let mut lengths = Lengths::default();
        for _ in 0..batch.rounds {
            counter.deck.gather();
            let mut game = Round::deal(*self, &[entrant], &mut counter);
            while !game.is_over() {
                let flipped = game.play(entrant.seat, Move::Flip, &mut counter);
                flipped.expect("a lone player can flip until the game is over");
            }
            lengths.battles.record(std::mem::take(&mut counter.battles));
            lengths.wars.record(std::mem::take(&mut counter.wars));
        }
        lengths
    }
}

/// Counts the battles and wars of one game.
struct Counter {
    deck: Shoe<FastWords>,
    battles: i64,
    wars: i64,
}

impl Croupier for Counter {
    fn draw(&mut self, _face_down: bool) -> Card {
        self.deck.deal()
    }

    fn shuffle(&mut self, cards: &mut [Card]) {
        shuffle(cards, self.deck.words());
    }

    fn announce(&mut self, play: impl FnOnce() -> Play) {
        if let Play::Battle(battle) = play() {
            self.battles += 1;
            self.wars += i64::from(battle.wars);
        }
    }
}
