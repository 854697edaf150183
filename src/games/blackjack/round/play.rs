//! The order of play.

use super::state::{Round, Stage};
use crate::cards::Card;
use crate::engine::{Chips, Dealer, Entrant, Forbidden, Moved, Name, Settled};
use crate::games::blackjack::events::Holder;
use crate::games::blackjack::player_hand::Settlement;
use crate::games::blackjack::{Event, Hand, Move, PlayerHand};

impl Round {
    pub fn deal(&mut self, entrants: &[Entrant], dealer: &mut impl Dealer<Event>) {
        (self.dealer, self.current, self.stage) = Default::default();
        self.hands.clear();
        self.hands
            .extend(entrants.iter().map(|entrant| PlayerHand::new(entrant.seat, entrant.bet)));

        self.give_dealer(dealer.draw(false), false, dealer);
        for _ in 0..2 {
            for index in 0..self.hands.len() {
                self.give(index, dealer);
            }
        }
        if self.rules.peeks() {
            self.hole = Some(dealer.draw(true));
            dealer.announce(|_| Event::Hole);
        }
        self.advance(dealer);
    }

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
            Move::Insure => hand.insurance = Some(hand.bet.half()),
            Move::Surrender => hand.has_surrendered = true,
            Move::Split => self.split(),
            _ => {}
        }
        self.announce_move(action, dealer);
        if matches!(action, Move::Hit | Move::Double) {
            self.give(index, dealer);
        }
        self.settle_if_decided(index, dealer);
        if !matches!(action, Move::Hit | Move::Split) {
            self.current += 1;
        }
        self.advance(dealer);
        Ok(())
    }

    fn announce_move(&self, action: Move, dealer: &mut impl Dealer<Event>) {
        let (hand, auto) = (&self.hands[self.current], dealer.is_auto());
        dealer.announce(|lineup| {
            let split = self.hands_of(hand.seat).filter(|_| action == Move::Split);
            Event::Move {
                moved: Moved { hand: hand.named(lineup), action: action.name(), auto },
                hands: split.map(|hand| hand.cards.cards().to_vec()).collect(),
                bet: hand.bet,
                plays_on: action == Move::Decline && self.stage == Stage::EarlySurrender,
                pending: action == Move::Surrender && self.decided(hand).is_none(),
            }
        });
    }

    /// Makes two one-card hands of the current pair.
    fn split(&mut self) {
        let (pair, aces) = (self.hands[self.current], self.rules.aces);
        self.hands[self.current].cards = Hand::of(&[pair.cards.first()], aces);
        let cards = Hand::of(&[pair.cards.last()], aces);
        self.hands.insert(self.current + 1, PlayerHand { cards, insurance: None, ..pair });

        let own = self.hands.iter_mut().filter(|hand| hand.seat == pair.seat);
        for (hand, number) in own.zip(1..) {
            (hand.number, hand.of) = (number, pair.of + 1);
        }
    }

    /// Moves on to the next hand with a choice to make, or else plays the dealer's.
    fn advance(&mut self, dealer: &mut impl Dealer<Event>) {
        loop {
            match (self.to_act(), self.stage) {
                (Some(hand), _) if hand.cards.size() == 1 => self.give(self.current, dealer),
                (Some(hand), _) if self.has_choice(hand) => return,
                (Some(_), _) => self.current += 1,
                (None, Stage::EarlySurrender) => (self.stage, self.current) = (Stage::Insurance, 0),
                (None, Stage::Insurance) => self.open_play(dealer),
                (None, Stage::Play) => return self.finish(dealer),
            }
        }
    }

    /// Peeks, and settles what the deal alone decides.
    fn open_play(&mut self, dealer: &mut impl Dealer<Event>) {
        (self.stage, self.current) = (Stage::Play, 0);
        if let Some(hole) = self.hole.filter(|_| self.shows_ace_or_ten()) {
            let blackjack = self.dealer.total_with(hole, self.rules.aces).points == 21;
            dealer.announce(|_| Event::Peek { blackjack });
            if blackjack {
                self.turn_hole(dealer);
            }
            self.settle_insurance(dealer);
        }
        for index in 0..self.hands.len() {
            self.settle_if_decided(index, dealer);
        }
    }

    /// The dealer takes only the cards that some stake depends on.
    fn finish(&mut self, dealer: &mut impl Dealer<Event>) {
        self.turn_hole(dealer);
        let is_insurance_open =
            !self.rules.peeks() && self.hands.iter().any(|hand| hand.insurance.is_some());
        if is_insurance_open {
            self.give_dealer(dealer.draw(false), false, dealer);
        }
        let is_open = |round: &Self, hand: &PlayerHand| {
            hand.settlement.is_none() && round.decided(hand).is_none()
        };
        while self.rules.dealer_hits(self.dealer.total())
            && self.hands.iter().any(|hand| is_open(self, hand))
        {
            self.give_dealer(dealer.draw(false), false, dealer);
        }

        if is_insurance_open {
            self.settle_insurance(dealer);
        }
        for index in 0..self.hands.len() {
            let hand = &self.hands[index];
            if hand.settlement.is_none() {
                let showdown = || self.rules.showdown(hand, &self.dealer);
                self.settle(index, self.decided(hand).unwrap_or_else(showdown), dealer);
            }
        }
    }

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

    fn settle_insurance(&self, dealer: &mut impl Dealer<Event>) {
        let blackjack = self.rules.is_blackjack(&self.dealer);
        for hand in &self.hands {
            if let Some((amount, net)) = hand.insurance.zip(hand.insurance_net(blackjack)) {
                dealer.announce(|lineup| Event::Insurance {
                    who: lineup.at(hand.seat).clone(),
                    amount,
                    net,
                });
            }
        }
    }

    fn decided(&self, hand: &PlayerHand) -> Option<Settlement> {
        self.rules.decided(hand, &self.dealer, self.is_blackjack_pending())
    }

    fn settle_if_decided(&mut self, index: usize, dealer: &mut impl Dealer<Event>) {
        let hand = &self.hands[index];
        if let (None, Some(settlement)) = (hand.settlement, self.decided(hand)) {
            self.settle(index, settlement, dealer);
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
}
