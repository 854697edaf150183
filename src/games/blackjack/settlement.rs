//! Who wins a hand, and what it pays.

use std::cmp::Ordering;

use super::{Hand, PlayerHand, Rules};
use crate::engine::{Net, Outcome, keywords};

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
    }
}

impl Rules {
    pub(super) fn is_blackjack(&self, hand: &Hand) -> bool {
        self.naturals && hand.is_two_card_21()
    }

    /// The settlement of a hand that won or lost as it was dealt, if it did.
    pub(super) fn as_dealt(&self, hand: &PlayerHand, dealer: &Hand) -> Option<Settlement> {
        if self.is_blackjack(dealer) {
            Some(if self.is_blackjack(&hand.cards) {
                hand.settled(Outcome::Push, Reason::Blackjack)
            } else {
                hand.settled(Outcome::Lose, Reason::DealerBlackjack)
            })
        } else if self.is_blackjack(&hand.cards) {
            let net = self.pays.on(hand.bet).won();
            Some(Settlement { outcome: Outcome::Win, reason: Reason::Blackjack, net })
        } else {
            hand.cards.total().is_bust().then(|| hand.busted())
        }
    }

    /// The settlement of a standing hand against the dealer's finished one.
    pub(super) fn showdown(&self, hand: &PlayerHand, dealer: &Hand) -> Settlement {
        let (outcome, reason) = match hand.cards.total().points.cmp(&dealer.total().points) {
            _ if self.is_blackjack(dealer) => (Outcome::Lose, Reason::DealerBlackjack),
            _ if dealer.total().is_bust() => (Outcome::Win, Reason::DealerBust),
            Ordering::Greater => (Outcome::Win, Reason::Higher),
            Ordering::Less => (Outcome::Lose, Reason::Lower),
            Ordering::Equal => (self.ties.outcome(), Reason::Tie),
        };
        hand.settled(outcome, reason)
    }
}

impl PlayerHand {
    pub(super) fn busted(&self) -> Settlement {
        self.settled(Outcome::Lose, Reason::Bust)
    }

    pub(super) fn surrendered(&self) -> Settlement {
        Settlement {
            outcome: Outcome::Lose,
            reason: Reason::Surrender,
            net: self.bet.half().lost(),
        }
    }

    /// Insurance pays 2:1 if the dealer has a blackjack.
    pub(super) fn insurance_net(&self, dealer_blackjack: bool) -> Net {
        if dealer_blackjack { self.insurance.at_odds(2, 1).won() } else { self.insurance.lost() }
    }

    fn settled(&self, outcome: Outcome, reason: Reason) -> Settlement {
        let net = match outcome {
            Outcome::Win => self.bet.won(),
            Outcome::Lose => self.bet.lost(),
            Outcome::Push => Net::ZERO,
        };
        Settlement { outcome, reason, net }
    }
}
