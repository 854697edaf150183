//! The order of play in one round of blackjack.

use super::{Hand, PlayerHand, Rules};
use crate::cards::Card;
use crate::game::{
    Chips, Croupier, Entrant, Forbidden, Layout, Move, Moves, Play, Prompt, RoundResult, Seat,
    Settlement,
};

/// What a player knows of their own position when they choose a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub hand: Hand,
    pub up: Card,
    pub moves: Moves,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    rules: Rules,
    dealer: Hand,
    hole: Option<Card>,
    /// In the order of play.
    hands: Vec<PlayerHand>,
    /// The hand to act. Past the last hand, the round is over.
    current: usize,
    offering_insurance: bool,
}

impl Round {
    /// A round with no hands yet. It can be dealt again and again without allocating.
    pub fn new(rules: Rules) -> Self {
        let hands = Vec::new();
        Self {
            rules,
            dealer: Hand::EMPTY,
            hole: None,
            hands,
            current: 0,
            offering_insurance: false,
        }
    }

    pub fn deal(&mut self, entrants: &[Entrant], croupier: &mut impl Croupier) {
        self.dealer = Hand::EMPTY;
        self.current = 0;
        self.hands.clear();
        self.hands.reserve_exact(entrants.len());
        self.hands.extend(entrants.iter().map(|&Entrant { seat, bet }| PlayerHand {
            seat,
            number: 1,
            of: 1,
            cards: Hand::EMPTY,
            bet,
            insurance: Chips::ZERO,
            settlement: None,
        }));

        self.give_dealer(croupier.draw(false), false, croupier);
        for _ in 0..2 {
            for index in 0..self.hands.len() {
                self.give(index, croupier);
            }
        }
        if self.rules.is_casino() {
            self.hole = Some(croupier.draw(true));
            croupier.announce(|| Play::HoleDealt);
        }
        self.offering_insurance = self.hole.is_some() && self.up().is_ace();
        if !self.offering_insurance {
            self.open_play(croupier);
        }
    }

    /// The hand that the round waits on, or `None` once it is over.
    #[inline]
    pub fn to_act(&self) -> Option<&PlayerHand> {
        self.hands.get(self.current)
    }

    /// The dealer's first card.
    #[inline]
    pub fn up(&self) -> Card {
        self.dealer.first()
    }

    /// The decision that the round waits on, for a player who can still stake `spare`.
    #[inline]
    pub fn decision(&self, spare: Chips) -> Option<Decision> {
        let hand = self.to_act()?;
        Some(Decision { hand: hand.cards, up: self.up(), moves: self.moves(hand, spare) })
    }

    pub fn prompt(&self, seat: Seat, spare: Chips) -> Option<Prompt> {
        let hand = self.to_act().filter(|hand| hand.seat == seat)?;
        let decision = self.decision(spare)?;
        Some(Prompt {
            spot: hand.spot(),
            moves: decision.moves,
            decision: Some(decision),
            bet: hand.bet,
        })
    }

    #[inline]
    fn moves(&self, hand: &PlayerHand, spare: Chips) -> Moves {
        Move::ALL.iter().fold(Moves::default(), |moves, &action| {
            moves.with(action, self.allows(hand, action) & (spare >= hand.price(action)))
        })
    }

    /// Here `&` stands in for `&&`, whose branches on random cards slow the simulator.
    #[inline(always)]
    fn allows(&self, hand: &PlayerHand, action: Move) -> bool {
        if self.offering_insurance {
            return matches!(action, Move::Insure | Move::Decline);
        }
        let rules = &self.rules;
        let (two_cards, unsplit) = (hand.cards.size() == 2, hand.of == 1);
        let may_draw = !hand.is_split_ace();
        match action {
            Move::Hit => may_draw,
            Move::Stand => true,
            Move::Double => {
                may_draw
                    & two_cards
                    & rules.double.allows(hand.cards.total())
                    & (unsplit | rules.das)
            }
            Move::Split => {
                hand.cards.is_pair() & (hand.of < rules.hands) & (may_draw | rules.resplit_aces)
            }
            Move::Surrender => rules.surrender & two_cards & unsplit,
            Move::Insure | Move::Decline | Move::Flip => false,
        }
    }

    #[inline]
    pub fn play(
        &mut self,
        seat: Seat,
        action: Move,
        spare: Chips,
        croupier: &mut impl Croupier,
    ) -> Result<(), Forbidden> {
        let hand = self.to_act().filter(|hand| hand.seat == seat).ok_or(Forbidden::NotYourTurn)?;
        if !self.allows(hand, action) {
            return Err(Forbidden::Illegal);
        }
        if spare < hand.price(action) {
            return Err(Forbidden::Unaffordable);
        }

        let index = self.current;
        let hand = &mut self.hands[index];
        let mut hands = Vec::new();
        match action {
            Move::Double => hand.bet += hand.bet,
            Move::Insure => hand.insurance = hand.bet.half(),
            Move::Split => hands = self.split(),
            _ => {}
        }
        let hand = &self.hands[index];
        croupier.announce(|| Play::Moved { spot: hand.spot(), action, bet: hand.bet, hands });

        match action {
            Move::Hit | Move::Double => self.hit(croupier),
            Move::Surrender => self.settle(index, hand.surrendered(), croupier),
            _ => {}
        }
        if !matches!(action, Move::Hit | Move::Split) {
            self.current += 1;
        }
        if !self.offering_insurance {
            self.advance(croupier);
        } else if self.current == self.hands.len() {
            self.offering_insurance = false;
            self.open_play(croupier);
        }
        Ok(())
    }

    #[inline]
    fn hit(&mut self, croupier: &mut impl Croupier) {
        self.give(self.current, croupier);
        let hand = &self.hands[self.current];
        if hand.cards.total().is_bust() {
            self.settle(self.current, hand.busted(), croupier);
        }
    }

    /// Makes two one-card hands of the current pair, and returns all of that seat's hands.
    #[cold]
    fn split(&mut self) -> Vec<Hand> {
        let (pair, aces) = (self.hands[self.current], self.rules.aces);
        self.hands[self.current].cards = Hand::of(&[pair.cards.first()], aces);
        let cards = Hand::of(&[pair.cards.last()], aces);
        self.hands.insert(self.current + 1, PlayerHand { cards, insurance: Chips::ZERO, ..pair });

        let own = self.hands.iter_mut().filter(|hand| hand.seat == pair.seat);
        own.zip(1..)
            .map(|(hand, number)| {
                (hand.number, hand.of) = (number, pair.of + 1);
                hand.cards
            })
            .collect()
    }

    /// Peeks, settles what the deal alone decides, and turns to the first hand.
    #[inline(always)]
    fn open_play(&mut self, croupier: &mut impl Croupier) {
        if let Some(hole) = self.hole {
            let blackjack = self.dealer.total_with(hole, self.rules.aces).points == 21;
            if matches!(self.up().points(), 1 | 10) {
                croupier.announce(|| Play::Peeked { blackjack });
            }
            if blackjack {
                self.turn_hole(croupier);
            }
            for hand in self.hands.iter().filter(|hand| hand.insurance > Chips::ZERO) {
                let net = hand.insurance_net(blackjack);
                croupier.announce(|| Play::Insurance {
                    seat: hand.seat,
                    amount: hand.insurance,
                    net,
                });
            }
        }
        for index in 0..self.hands.len() {
            if let Some(settlement) = self.rules.as_dealt(&self.hands[index], &self.dealer) {
                self.settle(index, settlement, croupier);
            }
        }
        self.current = 0;
        self.advance(croupier);
    }

    /// Moves on to the next hand with a choice to make, or else plays the dealer's.
    #[inline(always)]
    fn advance(&mut self, croupier: &mut impl Croupier) {
        while let Some(hand) = self.to_act() {
            if hand.cards.size() == 1 {
                self.give(self.current, croupier);
            } else if self.has_choice(hand) {
                return;
            } else {
                self.current += 1;
            }
        }
        self.finish(croupier);
    }

    #[inline]
    fn has_choice(&self, hand: &PlayerHand) -> bool {
        hand.settlement.is_none()
            && hand.cards.total().points < 21
            && (!hand.is_split_ace() || self.allows(hand, Move::Split))
    }

    #[inline(never)]
    fn finish(&mut self, croupier: &mut impl Croupier) {
        self.turn_hole(croupier);
        if self.hands.iter().all(|hand| hand.settlement.is_some()) {
            return;
        }
        while self.rules.dealer_hits(self.dealer.total()) {
            self.give_dealer(croupier.draw(false), false, croupier);
        }
        for index in 0..self.hands.len() {
            if self.hands[index].settlement.is_none() {
                self.settle(index, self.rules.showdown(&self.hands[index], &self.dealer), croupier);
            }
        }
    }

    #[inline(always)]
    fn give(&mut self, index: usize, croupier: &mut impl Croupier) {
        let hand = &mut self.hands[index];
        hand.cards.push(croupier.draw(self.hole.is_some()), self.rules.aces);
        croupier.announce(|| Play::Card { spot: hand.spot(), hand: hand.cards });
    }

    #[inline]
    fn give_dealer(&mut self, card: Card, was_hole: bool, croupier: &mut impl Croupier) {
        self.dealer.push(card, self.rules.aces);
        croupier.announce(|| Play::DealerCard { hand: self.dealer, was_hole });
    }

    #[inline]
    fn turn_hole(&mut self, croupier: &mut impl Croupier) {
        if let Some(hole) = self.hole.take() {
            self.give_dealer(hole, true, croupier);
        }
    }

    #[inline]
    fn settle(&mut self, index: usize, settlement: Settlement, croupier: &mut impl Croupier) {
        let hand = &mut self.hands[index];
        hand.settlement = Some(settlement);
        let totals = Some((hand.cards.total().points, self.dealer.total().points));
        croupier.announce(|| Play::Settled { spot: hand.spot(), settlement, totals });
    }

    #[inline]
    fn hands_of(&self, seat: Seat) -> impl Iterator<Item = &PlayerHand> {
        self.hands.iter().filter(move |hand| hand.seat == seat)
    }

    pub fn is_done_with(&self, seat: Seat) -> bool {
        let mut to_come = self.hands.iter().skip(self.current).filter(|hand| hand.seat == seat);
        !self.offering_insurance && !to_come.any(|hand| self.has_choice(hand))
    }

    pub fn stake(&self, seat: Seat) -> Chips {
        self.hands_of(seat).map(|hand| hand.bet + hand.insurance).sum()
    }

    /// What `seat` got out of the round, once it is over.
    #[inline(always)]
    pub fn result(&self, seat: Seat) -> RoundResult {
        let mut result = RoundResult::default();
        for hand in self.hands_of(seat) {
            if let Some(settlement) = hand.settlement {
                result.count(settlement.outcome);
                result.net += settlement.net;
            }
            if hand.insurance > Chips::ZERO {
                result.net += hand.insurance_net(self.rules.is_blackjack(&self.dealer));
            }
        }
        result
    }

    pub fn layout(&self) -> Layout {
        Layout::Blackjack {
            dealer: self.dealer,
            hole: self.hole.is_some(),
            hands: self.hands.clone(),
        }
    }

    #[cfg(test)]
    pub fn cards(&self) -> Vec<Card> {
        let players = self.hands.iter().flat_map(|hand| hand.cards.cards());
        players.chain(self.dealer.cards()).chain(&self.hole).copied().collect()
    }
}
