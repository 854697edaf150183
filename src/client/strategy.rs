use rand::seq::IndexedRandom;

use crate::engine::{MoveName, Turn};
use crate::games::blackjack::Move;
use crate::games::{Odds, Position, Rules, holdem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Strategy {
    /// In blackjack the move that is worth most, by the exact odds; in hold'em the house player
    Best,
    /// Blackjack: hit below 17, as the dealer does
    #[value(alias = "dealer")]
    Mimic,
    /// Blackjack: the best move, but stand rather than draw to a hard 12 or more
    NeverBust,
    /// Any legal move
    Random,
    /// Hold'em: check or call
    Call,
    /// Hold'em: make the least raise
    Raise,
    /// Hold'em: go all in
    Allin,
    /// Hold'em: put in chips with strong hands only
    Tight,
}

impl Strategy {
    pub(super) fn needs_odds(self) -> bool {
        matches!(self, Self::Best | Self::NeverBust)
    }

    /// `None` for one that is for blackjack alone.
    pub(super) fn in_holdem(self) -> Option<holdem::Strategy> {
        match self {
            Self::Best => Some(holdem::Strategy::Best),
            Self::Random => Some(holdem::Strategy::Random),
            Self::Call => Some(holdem::Strategy::Call),
            Self::Raise => Some(holdem::Strategy::Raise),
            Self::Allin => Some(holdem::Strategy::AllIn),
            Self::Tight => Some(holdem::Strategy::Tight),
            Self::Mimic | Self::NeverBust => None,
        }
    }

    pub(super) fn suits(self, game: Rules) -> bool {
        match game {
            Rules::Holdem(_) => self.in_holdem().is_some(),
            Rules::Blackjack(_) => {
                matches!(self, Self::Best | Self::Mimic | Self::NeverBust | Self::Random)
            }
            Rules::War(_) => true,
        }
    }

    /// The answer to a `turn` that shows all that there is to know. Only a strategy that needs them looks at the odds.
    pub(super) fn choose(self, turn: &Turn<Position>, odds: Option<&Odds>) -> Option<MoveName> {
        let best = odds.and_then(|odds| odds.advise(&turn.position, &turn.moves).best());
        self.choose_given(turn, best.map(|(action, _)| action))
    }

    fn choose_given(self, turn: &Turn<Position>, best: Option<MoveName>) -> Option<MoveName> {
        let position = match &turn.position {
            Position::Blackjack(position) => position,
            Position::Holdem(position) => return Some(position.check_or_call().name()),
            Position::War(_) => return turn.moves.first().copied(),
        };
        let (total, soft) = (position.hand.total, position.hand.soft);
        let draws = |action| matches!(Move::named(action), Some(Move::Hit | Move::Double));
        let wish = match self {
            Self::Best => best,
            Self::Mimic => (total < 17).then_some(Move::Hit.name()),
            Self::NeverBust => best.filter(|&action| total < 12 || soft || !draws(action)),
            Self::Random => turn.moves.choose(&mut rand::rng()).copied(),
            Self::Call | Self::Raise | Self::Allin | Self::Tight => None,
        };
        let passive = [Move::Decline, Move::Stand].map(Move::name);
        wish.into_iter().chain(passive).find(|action| turn.moves.contains(action))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn never_bust_departs_from_the_best_move_only_to_spare_a_hard_12_or_more() {
        for (total, soft, best, chosen) in [
            (11, false, Move::Double, Move::Double),
            (12, false, Move::Hit, Move::Stand),
            (16, true, Move::Hit, Move::Hit),
            (16, false, Move::Split, Move::Split),
        ] {
            let turn = json!({
                "player": "ann", "seat": 1, "hand": 1, "id": 1, "cards": [], "dealer": "TS",
                "total": total, "soft": soft, "moves": ["hit", "stand", "double", "split"],
            });
            let turn =
                crate::testing::preset("casino").rules().read_turn(&turn.to_string()).unwrap();
            let choice = Strategy::NeverBust.choose_given(&turn, Some(best.name()));
            assert_eq!(choice, Some(chosen.name()), "{total}");
        }
    }
}
