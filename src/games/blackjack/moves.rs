use super::{Hand, betting};
use crate::cards::Card;
use crate::engine::{CommandSpec, MoveName};

/// In the order of [`SPECS`].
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

const fn spec(name: &'static str, aliases: &'static [&str], about: &'static str) -> CommandSpec {
    CommandSpec::of_move(MoveName::new(name), aliases, about)
}

pub const SPECS: &[CommandSpec] = &[
    spec("hit", &["h"], "Takes another card. H for short. In War it flips."),
    spec("stand", &["s"], "Keeps your hand as it is. S for short."),
    spec("double", &["d"], "Doubles your whole bet, for exactly one more card. D for short."),
    spec("split", &["p"], "Makes two hands of a pair, each with your bet. P for short."),
    spec("surrender", &[], "Gives up your first two cards for half of your bet."),
    spec("insure", &[], "Bets half as much again, at 2:1, that the dealer has a blackjack."),
    spec("decline", &[], "Turns insurance down."),
    betting::SPEC,
];

impl Move {
    pub const ALL: [Self; 7] = {
        use Move::*;
        [Hit, Stand, Double, Split, Surrender, Insure, Decline]
    };

    pub const fn name(self) -> MoveName {
        SPECS[self as usize].name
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
