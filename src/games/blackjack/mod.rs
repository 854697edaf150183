//! One blackjack engine. `classic`, `simple` and `casino` are values of its [`Rules`].

mod answers;
mod betting;
pub mod chart;
mod commands;
mod drill;
mod events;
mod game;
mod hand;
mod lessons;
mod moves;
pub mod odds;
mod options;
mod player_hand;
mod replay;
mod review;
mod round;
mod rules;
mod settlement;
mod simulation;
mod tutor;
mod words;

pub use events::{Event, Position};
pub use game::Blackjack;
use hand::Aces;
pub use hand::{Hand, Total};
pub use moves::{Decision, Move, Moves};
use player_hand::PlayerHand;
pub use round::Round;
pub use rules::Rules;
