//! Blackjack on the wire. No type here has room for a card that is still face down. Fields marked
//! `skip` are for text mode alone.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::answers::{Coaching, Count, Hint};
use super::chart::Chart;
use super::{Decision, Hand, Moves, PlayerHand, Rules, Total};
use crate::cards::Card;
use crate::engine::{
    Chips, HandRef, MoveName, Moved, Name, Net, Outcome, Reason, Settled, Who, Word,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Bet {
        #[serde(flatten)]
        who: Who,
        amount: Chips,
    },
    Unbet(Who),
    Card {
        #[serde(flatten)]
        to: Holder,
        card: Card,
        total: u8,
        soft: bool,
        /// It was drawn earlier, face down, and is now turned.
        #[serde(default, skip_serializing_if = "Not::not")]
        hole: bool,
        /// The hand that it is now the last card of.
        #[serde(skip)]
        held: Hand,
    },
    Hole,
    Peek {
        blackjack: bool,
    },
    Move {
        #[serde(flatten)]
        moved: Moved,
        /// After a split, all of the player's hands.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        hands: Vec<Vec<Card>>,
        /// The hand's bet after the move, in a game with chips.
        #[serde(default, skip_serializing_if = "Chips::is_zero")]
        bet: Chips,
        /// What was declined is an early surrender, and not insurance.
        #[serde(default, skip_serializing_if = "Not::not")]
        plays_on: bool,
        /// This surrender holds only if the dealer's second card makes no blackjack.
        #[serde(default, skip_serializing_if = "Not::not")]
        pending: bool,
    },
    Insurance {
        #[serde(flatten)]
        who: Who,
        amount: Chips,
        net: Net,
    },
    Result {
        #[serde(flatten)]
        settled: Settled,
        #[serde(skip)]
        dealer_total: u8,
    },
    Notice {
        code: Word,
        message: String,
    },
    Hint(Box<Hint>),
    Coach(Box<Coaching>),
    Count(Count),
    Chart(Box<Chart>),
}

impl Event {
    pub(super) fn card(to: Holder, held: Hand, hole: bool) -> Self {
        let Total { points: total, soft } = held.total();
        Self::Card { to, card: held.last(), total, soft, hole, held }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Holder {
    Player(HandRef),
    Dealer { player: Name },
}

/// Face-up cards, and what they add up to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cards {
    pub cards: Vec<Card>,
    pub total: u8,
    pub soft: bool,
}

impl From<&Hand> for Cards {
    fn from(hand: &Hand) -> Self {
        Self { cards: hand.cards().to_vec(), total: hand.total().points, soft: hand.total().soft }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    #[serde(flatten)]
    pub hand: Cards,
    /// The up card.
    pub dealer: Card,
    /// How many times the player has split in this round.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub splits: u8,
}

fn is_zero(count: &u8) -> bool {
    *count == 0
}

impl Position {
    pub(super) fn decision(&self, rules: &Rules, moves: &[MoveName]) -> Decision {
        let hand = Hand::of(&self.hand.cards, rules.aces);
        Decision { hand, up: self.dealer, moves: Moves::named(moves), splits: self.splits }
    }
}

impl From<&Decision> for Position {
    fn from(decision: &Decision) -> Self {
        Self { hand: (&decision.hand).into(), dealer: decision.up, splits: decision.splits }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub dealer: DealerView,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DealerView {
    #[serde(flatten)]
    pub hand: Cards,
    /// Whether another card lies face down.
    pub hole: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandView {
    #[serde(flatten)]
    pub hand: Cards,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bet: Option<Chips>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub insurance: Option<Chips>,
    pub outcome: Option<Outcome>,
    #[serde(skip)]
    pub reason: Option<Reason>,
}

impl From<&PlayerHand> for HandView {
    fn from(hand: &PlayerHand) -> Self {
        Self {
            hand: (&hand.cards).into(),
            bet: hand.if_staked(hand.bet),
            insurance: hand.if_staked(hand.insurance.unwrap_or_default()),
            outcome: hand.settlement.map(|settlement| settlement.outcome),
            reason: hand.settlement.map(|settlement| settlement.reason.into()),
        }
    }
}
