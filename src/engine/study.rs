//! What a player can ask of a game that has odds, and the work of answering.

use serde::{Deserialize, Serialize};

use super::{Forbidden, MoveName};
use crate::cards::Card;

/// `by_count` is for the cards that are really left, and not for a fresh shoe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Hint {
        by_count: bool,
    },
    /// Of a move that is about to be made.
    Coach {
        action: MoveName,
        by_count: bool,
    },
    /// With the player's own count, to be checked.
    Count(Option<i16>),
    Chart,
}

type Work<O, E> = dyn FnOnce(&O) -> Result<Option<E>, Forbidden> + Send;

/// Makes a game's event `E` from its odds `O`, unless there is nothing to say. It needs no table.
pub struct Study<O, E> {
    /// It takes milliseconds, and so has to wait its turn.
    pub is_slow: bool,
    pub work: Box<Work<O, E>>,
}

/// A deal to practise on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub cards: [Card; 2],
    pub up: Card,
}

impl Problem {
    /// How many of a player's are kept.
    const KEPT: usize = 64;

    /// Adds those that `list` lacks, in place of its oldest. Says whether there were any.
    pub fn add_to(list: &mut Vec<Self>, more: &[Self]) -> bool {
        let before = list.len();
        for problem in more {
            if !list.contains(problem) {
                list.push(*problem);
            }
        }
        let has_grown = list.len() > before;
        list.drain(..list.len().saturating_sub(Self::KEPT));
        has_grown
    }
}
