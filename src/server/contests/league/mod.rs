//! A league: the bots that have entered, and the matches that they play.

mod bot;
mod bout;
mod floor;
mod hall;
mod running;
mod schedule;
mod side;
mod telling;

pub use hall::Hall;
