//! One round of blackjack.

mod play;
mod state;

pub use state::Round;
