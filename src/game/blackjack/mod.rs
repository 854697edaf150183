//! One blackjack engine. `classic`, `simple` and `casino` are values of its [`Rules`].

mod hand;
mod player_hand;
mod round;
mod rules;
mod settlement;

pub use hand::{Hand, Total};
pub use player_hand::PlayerHand;
pub use round::{Decision, Round};
#[cfg(test)]
pub use rules::Double;
pub use rules::{Aces, Reshuffle, Rules, Soft17, Ties};
