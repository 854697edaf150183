//! Hold'em for people to read.

pub mod lessons;
pub mod story;
