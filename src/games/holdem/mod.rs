//! No-limit Texas hold'em, by the rules of the Poker TDA.

mod advice;
mod audit;
mod betting;
mod commands;
mod deck;
mod duel;
mod equity;
mod events;
mod game;
mod hand;
mod lessons;
mod luck;
mod moves;
mod phh;
mod picture;
mod pots;
mod ranking;
mod rotation;
mod rules;
mod seal;
mod story;
mod strategy;
mod street;
#[cfg(test)]
mod tests;
mod view;

pub use duel::Duel;
pub use events::Event;
pub use game::Holdem;
pub use hand::News;
pub use moves::Position;
pub use rules::Rules;
pub use strategy::{Habits, Sight, Strategy};
