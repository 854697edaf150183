//! One blackjack engine. `classic`, `simple` and `casino` are values of its [`Rules`].

mod hand;
mod round;
mod rules;
mod settlement;

pub use hand::{Hand, Total};
pub use round::{Decision, PlayerHand, Round};
pub use rules::{Aces, Double, Pays, Reshuffle, Rules, Soft17, Ties};
