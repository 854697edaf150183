//! Many rounds of the real engine, with nobody watching.
//!
//! A run is cut into batches that each have their own random stream, and results are sums of
//! integers. So one seed gives one result, however the batches are shared out between threads.

mod batch;
mod blackjack;
mod tally;
mod war;

pub use batch::Batch;
use tally::Tally;

/// A game that can be played over and over, alone against the dealer.
pub trait Simulation: Sync {
    /// What a batch adds up to.
    type Tally: Default + Send + std::ops::Add<Output = Self::Tally>;

    /// How many rounds make a batch: some milliseconds' worth.
    const BATCH: u64;

    fn play(&self, batch: Batch) -> Self::Tally;
}
