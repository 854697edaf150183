//! The order of play in one round of blackjack.

use super::events::{Board, DealerView, Holder};
use super::settlement::Settlement;
use super::{Event, Hand, Move, Moves, PlayerHand, Rules};
use crate::cards::Card;
use crate::engine::{Chips, Dealer, Entrant, Forbidden, Moved, Name, RoundResult, Seat, Settled};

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

// The hints on inlining keep the simulator's loop in one piece.
impl Round {
    /// A round with no hands yet. It can be dealt again and again without allocating.
    pub fn new(rules: Rules) -> Self {
        let (dealer, hole, hands, current, offering_insurance) = Default::default();
        Self { rules, dealer, hole, hands, current, offering_insurance }
    }

    #[inline(always)]
    pub fn deal(&mut self, entrants: &[Entrant], dealer: &mut impl Dealer<Event>) {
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

        self.give_dealer(dealer.draw(false), false, dealer);
        for _ in 0..2 {
            for index in 0..self.hands.len() {
                self.give(index, dealer);
            }
        }
        if self.rules.is_casino() {
            self.hole = Some(dealer.draw(true));
            dealer.announce(|_| Event::Hole);
        }
        self.offering_insurance = self.hole.is_some() && self.up().is_ace();
        if !self.offering_insurance {
            self.open_play(dealer);
        }
    }

    /// The hand that the round waits on, or `None` once it is over.
    pub fn to_act(&self) -> Option<&PlayerHand> {
        self.hands.get(self.current)
    }

    /// The dealer's first card.
    pub fn up(&self) -> Card {
        self.dealer.first()
    }

    /// The decision that the round waits on, for a player who can still stake `spare`.
    pub fn decision(&self, spare: Chips) -> Option<Decision> {
        let hand = self.to_act()?;
        Some(Decision { hand: hand.cards, up: self.up(), moves: self.moves(hand, spare) })
    }

    fn moves(&self, hand: &PlayerHand, spare: Chips) -> Moves {
        Move::ALL.iter().fold(Moves::default(), |moves, &action| {
            moves.with(action, self.allows(hand, action) & (spare >= hand.price(action)))
        })
    }

    /// Uses `&` for `&&`, because branches on random cards are mispredicted and slow the simulator.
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
            Move::Insure | Move::Decline => false,
        }
    }

    #[inline(always)]
    pub fn play(
        &mut self,
        action: Move,
        spare: Chips,
        dealer: &mut impl Dealer<Event>,
    ) -> Result<(), Forbidden> {
        let hand = self.to_act().ok_or(Forbidden::Illegal)?;
        if !self.allows(hand, action) {
            return Err(Forbidden::Illegal);
        }
        if spare < hand.price(action) {
            return Err(Forbidden::Unaffordable);
        }

        let index = self.current;
        let hand = &mut self.hands[index];
        match action {
            Move::Double => hand.bet += hand.bet,
            Move::Insure => hand.insurance = hand.bet.half(),
            Move::Split => self.split(),
            _ => {}
        }
        let hand = &self.hands[index];
        let auto = dealer.is_auto();
        dealer.announce(|lineup| {
            let moved = Moved { hand: hand.named(lineup), action: action.name(), auto };
            let split = self.hands_of(hand.seat).filter(|_| action == Move::Split);
            let hands = split.map(|hand| hand.cards.cards().to_vec()).collect();
            Event::Move { moved, hands, bet: hand.bet }
        });

        match action {
            Move::Hit | Move::Double => self.hit(dealer),
            Move::Surrender => self.settle(index, hand.surrendered(), dealer),
            _ => {}
        }
        if !matches!(action, Move::Hit | Move::Split) {
            self.current += 1;
        }
        if !self.offering_insurance {
            self.advance(dealer);
        } else if self.current == self.hands.len() {
            self.offering_insurance = false;
            self.open_play(dealer);
        }
        Ok(())
    }

    fn hit(&mut self, dealer: &mut impl Dealer<Event>) {
        self.give(self.current, dealer);
        let hand = &self.hands[self.current];
        if hand.cards.total().is_bust() {
            self.settle(self.current, hand.busted(), dealer);
        }
    }

    /// Makes two one-card hands of the current pair.
    #[cold]
    fn split(&mut self) {
        let (pair, aces) = (self.hands[self.current], self.rules.aces);
        self.hands[self.current].cards = Hand::of(&[pair.cards.first()], aces);
        let cards = Hand::of(&[pair.cards.last()], aces);
        self.hands.insert(self.current + 1, PlayerHand { cards, insurance: Chips::ZERO, ..pair });

        let own = self.hands.iter_mut().filter(|hand| hand.seat == pair.seat);
        for (hand, number) in own.zip(1..) {
            (hand.number, hand.of) = (number, pair.of + 1);
        }
    }

    /// Peeks, settles what the deal alone decides, and turns to the first hand.
    #[inline(always)]
    fn open_play(&mut self, dealer: &mut impl Dealer<Event>) {
        if let Some(hole) = self.hole {
            let blackjack = self.dealer.total_with(hole, self.rules.aces).points == 21;
            if matches!(self.up().points(), 1 | 10) {
                dealer.announce(|_| Event::Peek { blackjack });
            }
            if blackjack {
                self.turn_hole(dealer);
            }
            for hand in self.hands.iter().filter(|hand| hand.insurance > Chips::ZERO) {
                let net = hand.insurance_net(blackjack);
                dealer.announce(|lineup| Event::Insurance {
                    who: lineup.at(hand.seat).clone(),
                    amount: hand.insurance,
                    net,
                });
            }
        }
        for index in 0..self.hands.len() {
            if let Some(settlement) = self.rules.as_dealt(&self.hands[index], &self.dealer) {
                self.settle(index, settlement, dealer);
            }
        }
        self.current = 0;
        self.advance(dealer);
    }

    /// Moves on to the next hand with a choice to make, or else plays the dealer's.
    #[inline(always)]
    fn advance(&mut self, dealer: &mut impl Dealer<Event>) {
        while let Some(hand) = self.to_act() {
            if hand.cards.size() == 1 {
                self.give(self.current, dealer);
            } else if self.has_choice(hand) {
                return;
            } else {
                self.current += 1;
            }
        }
        self.finish(dealer);
    }

    fn has_choice(&self, hand: &PlayerHand) -> bool {
        hand.settlement.is_none()
            && hand.cards.total().points < 21
            && (!hand.is_split_ace() || self.allows(hand, Move::Split))
    }

    #[inline(never)]
    fn finish(&mut self, dealer: &mut impl Dealer<Event>) {
        self.turn_hole(dealer);
        if self.hands.iter().all(|hand| hand.settlement.is_some()) {
            return;
        }
        while self.rules.dealer_hits(self.dealer.total()) {
            self.give_dealer(dealer.draw(false), false, dealer);
        }
        for index in 0..self.hands.len() {
            if self.hands[index].settlement.is_none() {
                self.settle(index, self.rules.showdown(&self.hands[index], &self.dealer), dealer);
            }
        }
    }

    #[inline(always)]
    fn give(&mut self, index: usize, dealer: &mut impl Dealer<Event>) {
        let hand = &mut self.hands[index];
        hand.cards.push(dealer.draw(self.hole.is_some()), self.rules.aces);
        dealer
            .announce(|lineup| Event::card(Holder::Player(hand.named(lineup)), hand.cards, false));
    }

    fn give_dealer(&mut self, card: Card, was_hole: bool, dealer: &mut impl Dealer<Event>) {
        self.dealer.push(card, self.rules.aces);
        dealer.announce(|_| {
            Event::card(Holder::Dealer { player: Name::dealer() }, self.dealer, was_hole)
        });
    }

    fn turn_hole(&mut self, dealer: &mut impl Dealer<Event>) {
        if let Some(hole) = self.hole.take() {
            self.give_dealer(hole, true, dealer);
        }
    }

    fn settle(&mut self, index: usize, settlement: Settlement, dealer: &mut impl Dealer<Event>) {
        let hand = &mut self.hands[index];
        hand.settlement = Some(settlement);
        dealer.announce(|lineup| Event::Result {
            settled: Settled {
                hand: hand.named(lineup),
                outcome: settlement.outcome,
                reason: settlement.reason.into(),
                total: Some(hand.cards.total().points),
                net: hand.if_staked(settlement.net),
            },
            dealer_total: self.dealer.total().points,
        });
    }

    pub fn hands_of(&self, seat: Seat) -> impl Iterator<Item = &PlayerHand> {
        self.hands.iter().filter(move |hand| hand.seat == seat)
    }

    pub fn is_done_with(&self, seat: Seat) -> bool {
        let mut to_come = self.hands.iter().skip(self.current).filter(|hand| hand.seat == seat);
        !self.offering_insurance && !to_come.any(|hand| self.has_choice(hand))
    }

    /// What `seat` got out of the round, once it is over.
    #[inline(always)]
    pub fn result(&self, seat: Seat) -> RoundResult {
        let mut result = RoundResult::default();
        for hand in self.hands_of(seat) {
            if let Some(settlement) = hand.settlement {
                result = result.and(settlement.outcome, settlement.net);
            }
            if hand.insurance > Chips::ZERO {
                result.net += hand.insurance_net(self.rules.is_blackjack(&self.dealer));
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
