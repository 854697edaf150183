//! The rules of every game, and nothing about who plays them or when.
//!
//! The table sees a game only through [`Rules`], [`Round`] and the [`Play`]s that a round
//! announces, so a new game is a new arm in each of them.

pub mod blackjack;
mod chips;
mod moves;
mod name;
mod options;
mod play;
mod round;
mod rules;
mod seat;
mod standing;
pub mod war;
mod word;

pub use chips::{Chips, Net};
pub use moves::{Forbidden, Move, Moves};
pub use name::{BadName, Name};
pub(crate) use options::keywords;
pub use options::{OptionError, OptionValue, Setting};
pub use play::{Croupier, Outcome, Play, Reason, Settlement, Spot};
pub use round::{Entrant, Layout, Prompt, Round, RoundResult};
pub use rules::{Preset, Rules};
pub use seat::Seat;
pub use standing::Standing;
pub use word::MoveName;
