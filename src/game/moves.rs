use serde::{Serialize, Serializer};

use super::keywords;

keywords! {
    /// A decision that a player can be asked for.
    pub enum Move {
        Hit = "hit",
        Stand = "stand",
        Double = "double",
        Split = "split",
        Surrender = "surrender",
        Insure = "insure",
        Decline = "decline",
        Flip = "flip",
    }
}

/// A set of moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moves(u8);

impl Moves {
    #[inline]
    pub fn with(self, action: Move, wanted: bool) -> Self {
        Self(self.0 | u8::from(wanted) << action as u8)
    }

    #[inline]
    pub fn contains(self, action: Move) -> bool {
        self.0 >> action as u8 & 1 == 1
    }

    /// Of a prompt's moves, the one that takes no card and stakes no more.
    pub fn passive(self) -> Move {
        [Move::Decline, Move::Flip].into_iter().find(|&m| self.contains(m)).unwrap_or(Move::Stand)
    }

    pub fn iter(self) -> impl Iterator<Item = Move> + Clone {
        Move::ALL.iter().copied().filter(move |&action| self.contains(action))
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        moves.into_iter().fold(Self::default(), |set, action| set.with(action, true))
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// Why a round refused a move. A refused move changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forbidden {
    NotYourTurn,
    /// The rules do not allow it on this hand.
    Illegal,
    /// The rules allow it, but it takes more chips than the player has.
    Unaffordable,
}
