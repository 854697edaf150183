//! Cards, decks and shoes, and the shuffle that anyone can recompute.

mod card;
mod deck;
mod seed;
mod shoe;
mod shuffle;

pub use card::{Card, ParseCardError, Rank, Suit};
pub use deck::Deck;
pub use seed::{Commitment, Cut, Seed, Seeds};
pub use shoe::{COVER, Shoe};
pub use shuffle::{HashWords, Words, shuffle};
