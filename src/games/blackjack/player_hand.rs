use super::{Hand, Move};
use crate::engine::{Chips, HandRef, Lineup, Net, Outcome, Seat, keywords};

/// How one hand ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settlement {
    pub outcome: Outcome,
    pub reason: Reason,
    pub net: Net,
}

keywords! {
    pub enum Reason {
        Blackjack = "blackjack",
        DealerBlackjack = "dealer_blackjack",
        Bust = "bust",
        DealerBust = "dealer_bust",
        Higher = "higher",
        Lower = "lower",
        Tie = "tie",
        Surrender = "surrender",
        Charlie = "charlie",
    }
}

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
    pub insurance: Option<Chips>,
    pub has_surrendered: bool,
    pub settlement: Option<Settlement>,
}

impl PlayerHand {
    pub(super) fn new(seat: Seat, bet: Chips) -> Self {
        let (cards, insurance, has_surrendered, settlement) = Default::default();
        Self { seat, number: 1, of: 1, cards, bet, insurance, has_surrendered, settlement }
    }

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

    /// Insurance pays 2:1 if the dealer has a blackjack.
    pub(super) fn insurance_net(&self, dealer_blackjack: bool) -> Option<Net> {
        let stake = self.insurance?;
        Some(if dealer_blackjack { stake.at_odds(2, 1).won() } else { stake.lost() })
    }

    pub(super) fn is_split_ace(&self) -> bool {
        self.of > 1 && self.cards.first().is_ace()
    }
}
