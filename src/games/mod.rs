//! The games that there are. Each is all in its own folder, and `any` has the only list of them.

mod any;
pub mod blackjack;
pub mod holdem;
mod rules;
pub mod war;

pub use any::*;
pub use rules::Preset;
