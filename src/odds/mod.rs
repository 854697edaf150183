//! The exact value of every blackjack move, and a simulator to check it against the engine.
//!
//! Values are in initial bets, for one player against a fresh shoe less the cards in sight. Where
//! the dealer peeks, they assume that the peek found no blackjack. docs/odds.md has the method.

mod analysis;
mod column;
mod counts;
mod dealer;
mod hands;
mod peek;
mod simulation;
mod split;
#[cfg(test)]
mod tests;
mod values;

pub use analysis::{Analysis, Opening};
pub use simulation::{Batch, Simulation};
pub use values::Values;
