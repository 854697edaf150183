//! War: the higher card takes the pot, until one side runs out.

mod round;
mod rules;

pub use round::{Battle, Round};
pub use rules::Rules;
