//! The games that there are. Each is all in its own folder, and only `any` and `league` list them.

mod any;
pub mod blackjack;
pub mod holdem;
pub mod league;
mod rules;
pub mod war;

pub use any::*;
pub use rules::Preset;
