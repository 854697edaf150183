//! A multiplayer hold'em, blackjack and War server that people play with `nc`, `ssh` or a browser.
//!
//! The product is the `cardroom` program and its line protocol. The library offers that program
//! as [`run`], a [`Server`] for other programs' tests, and the cards that it plays with.

// Pictures and scenes have no other reader than SSH. The default build finds what is really dead.
#![cfg_attr(not(feature = "ssh"), allow(dead_code))]

mod audit;
mod cards;
mod classroom;
mod cli;
mod client;
mod engine;
mod games;
mod protocol;
mod records;
mod server;
mod store;
mod table;
#[cfg(feature = "ssh")]
mod terminal;
#[cfg(test)]
mod testing;
mod web;

pub use cards::{Card, Deck, ParseCardError, Rank, Suit};
pub use cli::run;
#[cfg(fuzzing)]
pub use protocol::check_parser;
pub use server::Server;
#[cfg(fuzzing)]
pub use server::check_decoder;
