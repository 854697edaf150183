//! Many rounds of the real engine, with nobody watching.
//!
//! A run is cut into batches that each have their own random stream, and results are sums of
//! integers. So one seed gives one result, however the batches are shared out between threads.

mod batch;
mod tally;

pub use batch::Batch;
use batch::FastWords;
pub use tally::Tally;

use super::{Dealer, Lineup};
use crate::cards::{Card, Shoe, shuffle};

/// A game that can be played over and over, alone against the dealer.
pub trait Simulation: Sync {
    /// What a batch adds up to.
    type Tally: Default + Send + std::ops::Add<Output = Self::Tally>;

    /// How many rounds make a batch: some milliseconds' worth.
    const BATCH: u64;

    fn play(&self, batch: Batch) -> Self::Tally;
}

/// Deals as a table does, and tells nobody.
pub struct Silent(pub Shoe<FastWords>);

impl<E> Dealer<E> for Silent {
    fn draw(&mut self, face_down: bool) -> Card {
        if self.0.is_dry(face_down) {
            self.0.refill();
        }
        self.0.deal()
    }

    fn shuffle(&mut self, cards: &mut [Card]) {
        shuffle(cards, self.0.words());
    }

    fn announce(&mut self, _: impl FnOnce(&Lineup) -> E) {}
}
