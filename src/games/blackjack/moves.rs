use super::Hand;
use crate::cards::Card;
use crate::engine::MoveName;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Hit,
    Stand,
    Double,
    Split,
    Surrender,
    Insure,
    Decline,
}

impl Move {
    pub const ALL: [Self; 7] = {
        use Move::*;
        [Hit, Stand, Double, Split, Surrender, Insure, Decline]
    };

    pub const fn name(self) -> MoveName {
        match self {
            Self::Hit => const { MoveName::new("hit") },
            Self::Stand => const { MoveName::new("stand") },
            Self::Double => const { MoveName::new("double") },
            Self::Split => const { MoveName::new("split") },
            Self::Surrender => const { MoveName::new("surrender") },
            Self::Insure => const { MoveName::new("insure") },
            Self::Decline => const { MoveName::new("decline") },
        }
    }

    pub fn named(name: MoveName) -> Option<Self> {
        Self::ALL.into_iter().find(|action| action.name() == name)
    }
}

impl From<Move> for MoveName {
    fn from(action: Move) -> Self {
        action.name()
    }
}

/// A set of moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moves(u8);

impl Moves {
    pub fn with(self, action: Move, wanted: bool) -> Self {
        Self(self.0 | u8::from(wanted) << action as u8)
    }

    pub fn contains(self, action: Move) -> bool {
        self.0 >> action as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Move> {
        Move::ALL.into_iter().filter(move |&action| self.contains(action))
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
