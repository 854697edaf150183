//! What a game lays on a drawn table. The terminal decides how large it comes out.

use super::Outcome;
use super::page::Ink;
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
    pub fn in_words(value: String) -> Self {
        Self { value, ..Self::default() }
    }

    /// As `LOOK` writes it.
    pub fn in_a_line(&self, ink: Ink) -> String {
        let cards = self.cards.iter().map(|face| match face {
            Face::Up(card) => ink.cards(&[*card]),
            Face::Down => "??".to_owned(),
        });
        let parts = [&cards.collect::<Vec<_>>().join(" "), &self.value, &self.note];
        let parts = parts.into_iter().filter(|part| !part.is_empty()).map(String::as_str);
        parts.collect::<Vec<_>>().join(", ")
    }
}
