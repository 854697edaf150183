use super::settlement::Settlement;
use super::{Hand, Move};
use crate::engine::{Chips, HandRef, Lineup, Seat};

/// A hand in front of a player, with what is staked on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerHand {
    pub seat: Seat,
    /// Which of the seat's hands this is, from 1.
    pub number: u8,
    /// How many hands the seat has.
    pub of: u8,
    pub cards: Hand,
    pub bet: Chips,
    pub insurance: Chips,
    pub settlement: Option<Settlement>,
}

impl PlayerHand {
    pub(super) fn named(&self, lineup: &Lineup) -> HandRef {
        HandRef { who: lineup.at(self.seat).clone(), number: self.number, of: self.of }
    }

    /// An amount for the wire, where a game without chips leaves them out.
    pub(super) fn if_staked<T>(&self, amount: T) -> Option<T> {
        (self.bet > Chips::ZERO).then_some(amount)
    }

    /// What `action` adds to the stake.
    pub(super) fn price(&self, action: Move) -> Chips {
        match action {
            Move::Double | Move::Split => self.bet,
            Move::Insure => self.bet.half(),
            _ => Chips::ZERO,
        }
    }

    pub(super) fn is_split_ace(&self) -> bool {
        self.of > 1 && self.cards.first().is_ace()
    }
}
