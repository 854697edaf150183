use rand::seq::IndexedRandom;

use super::heard::Heard;
use crate::game::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Strategy {
    /// The move that is worth most, by the exact odds
    Best,
    /// Hit below 17, as the dealer does
    #[value(alias = "dealer")]
    Mimic,
    /// Hit only when no card can bust the hand
    NeverBust,
    /// Any legal move
    Random,
}

impl Strategy {
    /// The answer to a `turn`. `best` is asked only by [`Self::Best`], and only if there is a choice.
    pub(super) fn choose(self, turn: &Heard<'_>, best: impl FnOnce() -> Option<Move>) -> Move {
        let total = turn.total.unwrap_or_default();
        let wish = match self {
            _ if turn.moves.len() == 1 => None,
            Self::Best => best(),
            Self::Mimic => (total < 17).then_some(Move::Hit),
            Self::NeverBust => (total < 12 || (turn.soft && total < 18)).then_some(Move::Hit),
            Self::Random => turn.moves.choose(&mut rand::rng()).copied(),
        };
        wish.filter(|action| turn.moves.contains(action)).unwrap_or_else(|| turn.moves().passive())
    }
}
