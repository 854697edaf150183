//! What is known of a player beyond any one table: their key, accounts and past rounds.

mod account;
mod key;
mod past_round;

pub use account::{Account, Board, RANKED_AFTER, Ranked, Skill};
pub use key::{Key, KeyHash};
pub use past_round::{KEPT_ROUNDS, PastRound};

pub use crate::game::PastHand;
