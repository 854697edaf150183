//! What a game lays on a drawn table. The terminal decides how large it comes out.

use super::Outcome;
use crate::cards::Card;

/// The cards in front of a player or the dealer, and what is written beside them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spread {
    pub cards: Vec<Face>,
    /// What the cards come to, such as `soft 17`.
    pub value: String,
    /// How the hand ended, and the word for that.
    pub ending: Option<(Outcome, &'static str)>,
    /// Left out when there is no room.
    pub note: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Up(Card),
    Down,
}

impl Spread {
    /// For a game that has no picture, and so is drawn in the words of `LOOK`.
    pub fn in_words(value: String) -> Self {
        Self { value, ..Self::default() }
    }
}
