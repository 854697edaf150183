//! From what has been worked out for a hand to the value of each move that it is offered.

use super::column::Worth;
use super::counts::{Counts, TEN};
use super::dealer::Threat;
use crate::engine::{Advice, Chips};
use crate::games::blackjack::rules::Surrender;
use crate::games::blackjack::{Decision, Hand, Move, Moves, Rules};

/// The moves of two cards as they are dealt, for a player who can afford them all.
///
/// The table asks nothing of a two-card 21, but published charts say what its moves are worth.
pub fn first_moves(rules: &Rules, hand: &Hand) -> Moves {
    Moves::default()
        .with(Move::Hit, !hand.total().is_bust())
        .with(Move::Stand, true)
        .with(Move::Double, rules.double.allows(hand.total()))
        .with(Move::Split, hand.is_pair() && rules.hands > 1)
        .with(Move::Surrender, rules.surrender != Surrender::No)
}

pub struct Prospects<'a> {
    pub rules: &'a Rules,
    pub decision: &'a Decision,
    pub unseen: Counts,
    pub threat: Threat,
    pub worth: Worth,
    pub split: Option<f64>,
}

impl Prospects<'_> {
    pub fn advice(&self) -> Advice {
        self.values().collect()
    }

    /// The value of each move on offer.
    pub fn values(&self) -> impl Iterator<Item = (Move, f64)> {
        self.decision.moves.iter().filter_map(|action| Some((action, self.value(action)?)))
    }

    fn value(&self, action: Move) -> Option<f64> {
        let Decision { moves, up, .. } = self.decision;
        match action {
            Move::Insure => Some(self.insurance()),
            // Whoever turns down an early surrender is then offered insurance.
            Move::Decline if moves.contains(Move::Surrender) => {
                let insurance = if up.is_ace() { self.insurance().max(0.0) } else { 0.0 };
                Some(self.played_on() + insurance)
            }
            Move::Decline => Some(0.0),
            Move::Surrender if self.rules.surrender == Surrender::Early => Some(-0.5),
            _ => {
                let plays_on = 1.0 - self.threat.peeked(&self.unseen);
                self.unless_peeked(action).filter(|_| plays_on > 0.0).map(|value| value / plays_on)
            }
        }
    }

    /// The value of meaning to make a move, while the peek is still to come.
    pub fn before_peek(&self, action: Move) -> Option<f64> {
        if action == Move::Surrender && self.rules.surrender == Surrender::Early {
            return Some(-0.5);
        }
        let lost = if self.is_blackjack() { 0.0 } else { self.threat.peeked(&self.unseen) };
        Some(self.unless_peeked(action)? - lost)
    }

    /// The value of two cards that are not surrendered, before the peek.
    fn played_on(&self) -> f64 {
        let moves = first_moves(self.rules, &self.decision.hand).iter();
        let plays = moves.filter(|&action| action != Move::Surrender);
        plays.filter_map(|action| self.before_peek(action)).fold(f64::MIN, f64::max)
    }

    /// A round that the peek ends counts as worth nothing.
    fn unless_peeked(&self, action: Move) -> Option<f64> {
        match action {
            Move::Stand if self.is_blackjack() => {
                let bet = Chips::whole(1);
                let pays = self.rules.pays.on(bet).tenths() as f64 / bet.tenths() as f64;
                // Outside the casino it is paid before the dealer could match it.
                let tied = self.rules.is_casino().then(|| self.threat.chance(&self.unseen));
                Some(pays * (1.0 - tied.unwrap_or(0.0)))
            }
            Move::Stand => Some(self.worth.stand),
            Move::Hit => Some(self.worth.hit),
            Move::Double => Some(self.worth.double),
            Move::Split => self.split,
            Move::Surrender => Some(self.threat.unless_blackjack(&self.unseen, -0.5)),
            Move::Insure | Move::Decline => None,
        }
    }

    fn is_blackjack(&self) -> bool {
        self.decision.splits == 0 && self.rules.is_blackjack(&self.decision.hand)
    }

    /// Half a bet, at 2:1, that the dealer's second card is a ten.
    fn insurance(&self) -> f64 {
        let ten = self.unseen.chance(TEN);
        0.5 * (2.0 * ten - (1.0 - ten))
    }
}
