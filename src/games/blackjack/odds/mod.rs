//! The exact value of every blackjack move.
//!
//! Values are in initial bets, for one player against the cards that are not in sight. Once the
//! dealer has peeked, they assume that the peek found no blackjack. docs/odds.md has the method.

mod analysis;
mod column;
mod counts;
mod dealer;
mod dealt;
mod finishes;
mod hands;
mod prospects;
mod shoe;
mod split;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Opening};
pub use counts::Counts;
pub use dealt::values_for;
pub use shoe::BadShoe;
