//! What splitting a pair is worth.
//!
//! A split hand is played as the same cards would be without a split, so its play does not depend
//! on the other hands. Cards that those draw unseen then leave its value unchanged on average, and
//! all that links the hands is how many cards of the pair's value are known to be gone.

use std::collections::HashMap;

use super::column::{BUST, Column};
use super::counts::{ACE, Counts};
use super::dealer::Dealer;
use super::hands::{HandId, Hands};
use crate::games::blackjack::{Move, Rules};

/// Splits against one up card. Throughout, a hand of `None` is bust.
pub struct Splitter<'a> {
    rules: &'a Rules,
    hands: &'a Hands,
    column: &'a Column,
    dealer: &'a mut Dealer,
    /// The value of each hand that takes a card and plays on, by what is left to draw.
    known: HashMap<(HandId, Counts), f64>,
}

impl<'a> Splitter<'a> {
    pub fn new(
        rules: &'a Rules,
        hands: &'a Hands,
        column: &'a Column,
        dealer: &'a mut Dealer,
    ) -> Self {
        Self { rules, hands, column, dealer, known: HashMap::new() }
    }

    /// The value of all the hands that come of splitting two cards worth `pair` each, resplitting
    /// whenever that is allowed. `shoe` lacks only the up card.
    pub fn value(&mut self, pair: u8, shoe: Counts) -> f64 {
        let may_resplit = pair != ACE || self.rules.resplit_aces;
        let resplits = if may_resplit { self.rules.hands.saturating_sub(2) } else { 0 };
        self.waiting_hands(pair, shoe.without(pair).without(pair), 2, resplits)
    }

    /// The value of `waiting` one-card hands, with `resplits` more splits allowed.
    fn waiting_hands(&mut self, pair: u8, shoe: Counts, waiting: u8, resplits: u8) -> f64 {
        if waiting == 0 {
            return 0.0;
        }
        let single = self.hands[HandId::START].after(pair);
        let any_card = self.second_card(pair, single, shoe);
        if resplits == 0 || shoe.count(pair) == 0 {
            return f64::from(waiting) * any_card;
        }

        // Count the first hand as played out whatever it draws. Then, for the times that it
        // draws a pair card, take that back and count the resplit instead.
        let played_out = any_card + self.waiting_hands(pair, shoe, waiting - 1, resplits);
        let (chance, shoe) = (self.dealer.peek.draw_chance(shoe, pair), shoe.without(pair));
        let paired = single.and_then(|single| self.hands[single].after(pair));
        let kept = self.two_cards(pair, paired, shoe)
            + self.waiting_hands(pair, shoe, waiting - 1, resplits);
        let resplit = self.waiting_hands(pair, shoe, waiting + 1, resplits - 1);
        played_out + chance * (resplit - kept)
    }

    /// The value of a one-card hand that takes its second card and is not split again.
    fn second_card(&mut self, pair: u8, single: Option<HandId>, shoe: Counts) -> f64 {
        let Some(id) = single else { return BUST };
        self.remembered_draw(id, shoe, |this, hand, shoe| this.two_cards(pair, hand, shoe))
    }

    fn two_cards(&mut self, pair: u8, hand: Option<HandId>, shoe: Counts) -> f64 {
        let Some(id) = hand else { return BUST };
        let total = self.hands[id].total;
        let may_double = self.rules.das && self.rules.double.allows(total);
        if pair == ACE {
            self.stand(hand, shoe)
        } else if self.column[id].best(total, may_double).0 == Move::Double {
            2.0 * self.draw(id, shoe, Self::stand)
        } else {
            self.hit_or_stand(hand, shoe)
        }
    }

    fn hit_or_stand(&mut self, hand: Option<HandId>, shoe: Counts) -> f64 {
        let Some(id) = hand else { return BUST };
        match self.column[id].best(self.hands[id].total, false).0 {
            Move::Hit => self.remembered_draw(id, shoe, Self::hit_or_stand),
            _ => self.stand(hand, shoe),
        }
    }

    fn stand(&mut self, hand: Option<HandId>, shoe: Counts) -> f64 {
        hand.map_or(BUST, |id| self.dealer.stand(shoe, self.hands[id].total))
    }

    /// The average of `then` over the hands that one more card makes.
    fn draw(
        &mut self,
        id: HandId,
        shoe: Counts,
        then: impl Fn(&mut Self, Option<HandId>, Counts) -> f64,
    ) -> f64 {
        let draws = self.dealer.peek.draws(shoe);
        draws.map(|(card, p)| p * then(self, self.hands[id].after(card), shoe.without(card))).sum()
    }

    fn remembered_draw(
        &mut self,
        id: HandId,
        shoe: Counts,
        then: impl Fn(&mut Self, Option<HandId>, Counts) -> f64,
    ) -> f64 {
        if let Some(&value) = self.known.get(&(id, shoe)) {
            return value;
        }
        let value = self.draw(id, shoe, then);
        self.known.insert((id, shoe), value);
        value
    }
}
