use super::Hand;
use crate::cards::Card;
use crate::engine::{MoveName, keywords};

keywords! {
    pub enum Move {
        Hit = "hit",
        Stand = "stand",
        Double = "double",
        Split = "split",
        Surrender = "surrender",
        Insure = "insure",
        Decline = "decline",
    }
}

impl Move {
    pub fn named(name: MoveName) -> Option<Self> {
        Self::ALL.iter().copied().find(|action| action.name() == name)
    }
}

/// A set of moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moves(u8);

impl Moves {
    /// Those of `names` that are blackjack's.
    pub fn named(names: &[MoveName]) -> Self {
        names.iter().copied().filter_map(Move::named).collect()
    }

    pub fn with(self, action: Move, wanted: bool) -> Self {
        Self(self.0 | u8::from(wanted) << action as u8)
    }

    pub fn contains(self, action: Move) -> bool {
        self.0 >> action as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Move> {
        Move::ALL.iter().copied().filter(move |&action| self.contains(action))
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        moves.into_iter().fold(Self::default(), |set, action| set.with(action, true))
    }
}

/// What a player knows of their own position when they choose a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub hand: Hand,
    pub up: Card,
    pub moves: Moves,
    /// How many times the player has split in this round.
    pub splits: u8,
}
