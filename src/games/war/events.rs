//! War on the wire. Fields marked `skip` are for text mode alone.

use serde::{Deserialize, Serialize};

use crate::cards::Card;
use crate::engine::{MoveName, Moved, Name, PlayerId, Settled, Who, Word, keywords};

pub const FLIP: MoveName = MoveName::new("flip");
pub const AUTO: Word = Word::new("auto");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Move(Moved),
    Battle(Box<Battle>),
    Result {
        #[serde(flatten)]
        settled: Settled,
        #[serde(skip)]
        opponent: Option<PlayerId>,
    },
    Notice {
        code: Word,
        message: String,
    },
}

/// One pot, with any wars that it took to win it. Each list has the two sides in seat order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    #[serde(with = "tuple_vec_map")]
    pub cards: Vec<(Name, Vec<Card>)>,
    /// `None` draws the game.
    pub winner: Option<Name>,
    pub wars: u8,
    pub pot: u8,
    #[serde(with = "tuple_vec_map")]
    pub piles: Vec<(Name, u8)>,
    /// `None` is the dealer.
    #[serde(skip)]
    pub sides: [Option<Who>; 2],
}

keywords! {
    pub enum Reason {
        /// One side holds every card.
        AllCards = "all_cards",
        /// A side could not put down four cards for a war.
        ShortOfCards = "short_of_cards",
        Forfeit = "forfeit",
        /// The `battles` have all been fought.
        LargerPile = "larger_pile",
    }
}

/// There is nothing to decide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    #[serde(with = "tuple_vec_map")]
    pub piles: Vec<(Name, u8)>,
    pub battles: usize,
    /// The card that each side turned up last.
    #[serde(skip)]
    pub face_up: [Option<Card>; 2],
}
