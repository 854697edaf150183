//! War: the higher card takes the pot, until one side runs out.

mod events;
mod game;
mod replay;
mod round;
mod rules;
mod simulation;
mod words;

use events::{Battle, Board, Event, FLIP};
pub use game::War;
use round::Round;
pub use rules::Rules;
