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
    /// The best move, but stand rather than draw to a hard 12 or more
    NeverBust,
    /// Any legal move
    Random,
}

impl Strategy {
    pub(super) fn needs_odds(self) -> bool {
        matches!(self, Self::Best | Self::NeverBust)
    }

    /// The answer to a `turn`. `best` is asked only by a strategy that needs odds.
    pub(super) fn choose(self, turn: &Heard<'_>, best: impl FnOnce() -> Option<Move>) -> Move {
        let total = turn.total.unwrap_or_default();
        let wish = match self {
            _ if turn.moves.len() == 1 => None,
            Self::Best => best(),
            Self::Mimic => (total < 17).then_some(Move::Hit),
            Self::NeverBust => best().filter(|action| {
                total < 12 || turn.soft || !matches!(action, Move::Hit | Move::Double)
            }),
            Self::Random => turn.moves.choose(&mut rand::rng()).copied(),
        };
        wish.filter(|action| turn.moves.contains(action)).unwrap_or_else(|| turn.moves().passive())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn never_bust_departs_from_the_best_move_only_to_spare_a_hard_12_or_more() {
        for (total, soft, best, chosen) in [
            (11, false, Move::Double, Move::Double),
            (12, false, Move::Hit, Move::Stand),
            (16, true, Move::Hit, Move::Hit),
            (16, false, Move::Split, Move::Split),
        ] {
            let moves = r#""moves":["hit","stand","double","split"]"#;
            let turn = format!(r#"{{"total":{total},"soft":{soft},{moves}}}"#);
            let turn = serde_json::from_str(&turn).unwrap();
            assert_eq!(Strategy::NeverBust.choose(&turn, || Some(best)), chosen, "{total}");
        }
    }
}
