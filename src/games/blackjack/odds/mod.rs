//! The exact value of every blackjack move.
//!
//! Values are in initial bets, for one player against a fresh shoe less the cards in sight. Where
//! the dealer peeks, they assume that the peek found no blackjack. docs/odds.md has the method.

mod analysis;
mod column;
mod counts;
mod dealer;
mod hands;
mod peek;
mod split;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Opening};
