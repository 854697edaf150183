//! Who wins a hand, and what it pays.

use std::cmp::Ordering;

use super::player_hand::{Reason, Settlement};
use super::rules::Surrender;
use super::{Hand, PlayerHand, Rules};
use crate::engine::{Net, Outcome};

impl Rules {
    pub(super) fn has_charlie(&self, hand: &PlayerHand) -> bool {
        hand.of == 1 && self.is_charlie(hand.cards.size())
    }

    /// The settlement of a hand that needs no comparing with the dealer's, if it is one.
    /// `is_pending` says that the dealer may yet turn out to have a blackjack.
    pub(super) fn decided(
        &self,
        hand: &PlayerHand,
        dealer: &Hand,
        is_pending: bool,
    ) -> Option<Settlement> {
        let is_blackjack = hand.of == 1 && self.is_blackjack(&hand.cards);
        let surrendered = || Settlement {
            net: hand.bet.half().lost(),
            ..settled(hand, Outcome::Lose, Reason::Surrender)
        };
        Some(if hand.cards.total().is_bust() {
            settled(hand, Outcome::Lose, Reason::Bust)
        } else if hand.has_surrendered && self.surrender == Surrender::Early {
            surrendered()
        } else if is_pending {
            return None;
        } else if self.is_blackjack(dealer) {
            match is_blackjack {
                true => settled(hand, Outcome::Push, Reason::Blackjack),
                false => settled(hand, Outcome::Lose, Reason::DealerBlackjack),
            }
        } else if hand.has_surrendered {
            surrendered()
        } else if is_blackjack {
            let net = self.pays.on(hand.bet).won();
            Settlement { net, ..settled(hand, Outcome::Win, Reason::Blackjack) }
        } else if self.has_charlie(hand) {
            settled(hand, Outcome::Win, Reason::Charlie)
        } else {
            return None;
        })
    }

    /// The settlement of any other hand, against the dealer's finished one.
    pub(super) fn showdown(&self, hand: &PlayerHand, dealer: &Hand) -> Settlement {
        let (outcome, reason) = match hand.cards.total().points.cmp(&dealer.total().points) {
            _ if dealer.total().is_bust() => (Outcome::Win, Reason::DealerBust),
            Ordering::Greater => (Outcome::Win, Reason::Higher),
            Ordering::Less => (Outcome::Lose, Reason::Lower),
            Ordering::Equal => (self.ties.outcome(), Reason::Tie),
        };
        settled(hand, outcome, reason)
    }
}

fn settled(hand: &PlayerHand, outcome: Outcome, reason: Reason) -> Settlement {
    let net = match outcome {
        Outcome::Win => hand.bet.won(),
        Outcome::Lose => hand.bet.lost(),
        Outcome::Push => Net::ZERO,
    };
    Settlement { outcome, reason, net }
}
