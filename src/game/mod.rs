//! The rules of every game, and nothing about who plays them or when.
//!
//! The table sees a game only through [`Rules`], [`Round`] and the [`Play`]s that a round
//! announces, so a new game is a new arm in each of them.

pub mod blackjack;
mod chips;
mod moves;
mod options;
mod play;
mod round;
mod rules;
mod seat;
pub mod war;

pub use chips::{Chips, Net};
pub use moves::{Forbidden, Move, Moves};
pub(crate) use options::keywords;
pub use options::{OptionError, OptionValue, Setting};
pub use play::{Croupier, Outcome, Play, Reason, Settlement, Spot};
pub use round::{Entrant, Layout, Prompt, Round, Takings};
pub use rules::{Game, Rules};
pub use seat::Seat;
