//! What lies on the table, and what may be done with it.

use crate::cards::Card;
use crate::engine::{Chips, RoundResult, Seat};
use crate::games::blackjack::events::{Board, DealerView};
use crate::games::blackjack::rules::Surrender;
use crate::games::blackjack::{Decision, Hand, Move, Moves, PlayerHand, Rules};

/// Each stage goes round the table once, and passes over hands that have nothing to decide in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    #[default]
    EarlySurrender,
    Insurance,
    Play,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub(super) rules: Rules,
    pub(super) dealer: Hand,
    pub(super) hole: Option<Card>,
    /// In the order of play.
    pub(super) hands: Vec<PlayerHand>,
    /// The hand to act. Past the last hand, the round is over.
    pub(super) current: usize,
    pub(super) stage: Stage,
}

impl Round {
    /// A round with no hands yet. It can be dealt again and again without allocating.
    pub fn new(rules: Rules) -> Self {
        let (dealer, hole, hands, current, stage) = Default::default();
        Self { rules, dealer, hole, hands, current, stage }
    }

    /// The hand that the round waits on, or `None` once it is over.
    pub fn to_act(&self) -> Option<&PlayerHand> {
        self.hands.get(self.current)
    }

    /// The dealer's first card.
    pub fn up(&self) -> Card {
        self.dealer.first()
    }

    pub fn hole(&self) -> Option<Card> {
        self.hole
    }

    /// The move that the player to act can only take or decline, if that is the question.
    pub fn offer(&self) -> Option<Move> {
        match self.stage {
            Stage::EarlySurrender => Some(Move::Surrender),
            Stage::Insurance => Some(Move::Insure),
            Stage::Play => None,
        }
    }

    /// The decision that the round waits on, for a player who can still stake `spare`.
    pub fn decision(&self, spare: Chips) -> Option<Decision> {
        let hand = self.to_act()?;
        let is_open = |&action: &Move| self.allows(hand, action) && spare >= hand.price(action);
        let moves: Moves = Move::ALL.iter().copied().filter(is_open).collect();
        Some(Decision { hand: hand.cards, up: self.up(), moves, splits: hand.of - 1 })
    }

    pub(super) fn allows(&self, hand: &PlayerHand, action: Move) -> bool {
        if let Some(offer) = self.offer() {
            return action == offer || action == Move::Decline;
        }
        let rules = &self.rules;
        let (two_cards, unsplit) = (hand.cards.size() == 2, hand.of == 1);
        match action {
            Move::Hit => !hand.is_split_ace() || rules.hit_split_aces,
            Move::Stand => true,
            Move::Double => {
                two_cards
                    && rules.double.allows(hand.cards.total())
                    && (unsplit || (rules.das && !hand.is_split_ace()))
            }
            Move::Split => {
                hand.cards.is_pair()
                    && hand.of < rules.hands
                    && (!hand.is_split_ace() || rules.resplit_aces)
            }
            Move::Surrender => {
                two_cards
                    && unsplit
                    && rules.surrender != Surrender::No
                    && !self.offers_early_surrender()
            }
            Move::Insure | Move::Decline => false,
        }
    }

    pub(super) fn has_choice(&self, hand: &PlayerHand) -> bool {
        let is_live = hand.settlement.is_none() && !hand.has_surrendered;
        let is_short = hand.cards.total().points < 21;
        match self.stage {
            _ if !is_live => false,
            Stage::EarlySurrender => is_short && self.offers_early_surrender(),
            Stage::Insurance => self.rules.is_casino() && self.up().is_ace(),
            Stage::Play => {
                is_short
                    && !self.rules.has_charlie(hand)
                    && (self.allows(hand, Move::Hit) || self.allows(hand, Move::Split))
            }
        }
    }

    /// Where there is no peek to come before, an early surrender is a move like any other.
    fn offers_early_surrender(&self) -> bool {
        self.rules.surrenders_before_peek() && self.shows_ace_or_ten()
    }

    pub(super) fn shows_ace_or_ten(&self) -> bool {
        matches!(self.up().points(), 1 | 10)
    }

    /// Whether some results must wait for a second card that could make a blackjack.
    pub(super) fn is_blackjack_pending(&self) -> bool {
        let is_ruled_out = self.rules.peeks() && self.stage == Stage::Play;
        self.rules.is_casino()
            && self.dealer.size() == 1
            && self.shows_ace_or_ten()
            && !is_ruled_out
    }

    pub fn hands_of(&self, seat: Seat) -> impl Iterator<Item = &PlayerHand> {
        self.hands.iter().filter(move |hand| hand.seat == seat)
    }

    pub fn is_done_with(&self, seat: Seat) -> bool {
        let mut to_come = self.hands.iter().skip(self.current).filter(|hand| hand.seat == seat);
        match self.stage {
            Stage::Play => !to_come.any(|hand| self.has_choice(hand)),
            _ => self.hands_of(seat).all(|hand| hand.settlement.is_some()),
        }
    }

    /// What `seat` got out of the round, once it is over.
    pub fn result(&self, seat: Seat) -> RoundResult {
        let mut result = RoundResult::default();
        for hand in self.hands_of(seat) {
            if let Some(settlement) = hand.settlement {
                result = result.and(settlement.outcome, settlement.net);
            }
            if let Some(net) = hand.insurance_net(self.rules.is_blackjack(&self.dealer)) {
                result.net += net;
            }
        }
        result
    }

    pub fn board(&self) -> Board {
        Board { dealer: DealerView { hand: (&self.dealer).into(), hole: self.hole.is_some() } }
    }

    #[cfg(test)]
    pub fn cards(&self) -> Vec<Card> {
        let players = self.hands.iter().flat_map(|hand| hand.cards.cards());
        players.chain(self.dealer.cards()).chain(&self.hole).copied().collect()
    }
}
