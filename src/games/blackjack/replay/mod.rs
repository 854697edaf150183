//! Checks a round of blackjack in a transcript.

mod draws;
mod run;
mod steps;

pub use steps::check;
