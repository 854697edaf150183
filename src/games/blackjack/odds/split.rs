//! What splitting a pair is worth.
//!
//! A split hand is played as the same cards would be without a split, so its play does not depend
//! on the other hands. Cards that those draw unseen then leave its value unchanged on average, and
//! all that links the hands is how many cards of the pair's value are known to be gone.

use super::column::Column;
use super::counts::{ACE, Counts, POINTS, slot};
use super::dealer::Dealer;
use super::hands::{HandId, Hands};
use crate::games::blackjack::{Move, Rules, Total};

/// How many hands a split counts as, against a shoe with some number of pair cards gone.
#[derive(Clone, Copy)]
struct Share {
    /// It still has the hand's own cards.
    shoe: Counts,
    /// Hands of one card, and hands that have drawn a second like it. Neither is split again.
    single: f64,
    paired: f64,
}

/// Shares out `waiting` one-card hands that come about by `chance`, with `resplits` more splits
/// allowed. Each of `shares` has one pair card fewer than the last.
fn share_out(shares: &mut [Share], pair: u8, waiting: u8, resplits: u8, chance: f64) {
    if waiting == 0 {
        return;
    }
    if resplits == 0 {
        shares[0].single += chance * f64::from(waiting);
        return;
    }
    // Count the first hand as played out whatever it draws. Then, for the times that it draws a
    // pair card, take that back and count the resplit instead.
    shares[0].single += chance;
    share_out(shares, pair, waiting - 1, resplits, chance);
    let pairs = chance * shares[0].shoe.without(pair).chance(pair);
    shares[0].paired -= pairs;
    share_out(&mut shares[1..], pair, waiting - 1, resplits, -pairs);
    share_out(&mut shares[1..], pair, waiting + 1, resplits - 1, pairs);
}

/// The chance of coming to hold a hand.
#[derive(Clone, Copy, Default)]
struct Reach {
    to_play: f64,
    doubled: f64,
}

/// A finished hand that waits for the dealer.
struct Stood {
    unseen: Counts,
    total: Total,
    pair: u8,
    /// What rides on it, times its chance.
    stake: f64,
}

/// Splits against one up card.
pub struct Splitter<'a> {
    rules: &'a Rules,
    hands: &'a Hands,
    column: &'a Column,
    dealer: &'a mut Dealer,
    stood: Vec<Stood>,
    /// By pair, so far.
    values: [f64; 10],
}

impl<'a> Splitter<'a> {
    pub fn new(
        rules: &'a Rules,
        hands: &'a Hands,
        column: &'a Column,
        dealer: &'a mut Dealer,
    ) -> Self {
        Self { rules, hands, column, dealer, stood: Vec::new(), values: [0.0; 10] }
    }

    /// For each of `pairs`, at its slot: the value of all the hands that come of splitting it, and
    /// resplitting whenever that is allowed. The player has split `earlier` times already.
    pub fn values(mut self, pairs: impl IntoIterator<Item = u8>, earlier: u8) -> [f64; 10] {
        pairs.into_iter().for_each(|pair| self.split(pair, earlier));
        // Many splits leave nearly the same shoe behind, and the dealer is quick with those.
        self.stood.sort_by_key(|stood| stood.unseen.order());
        for Stood { unseen, total, pair, stake } in &self.stood {
            self.values[slot(*pair)] += stake * self.dealer.stand(unseen, *total);
        }
        self.values
    }

    fn split(&mut self, pair: u8, earlier: u8) {
        let may_resplit = pair != ACE || self.rules.resplit_aces;
        let resplits = if may_resplit { self.rules.hands.saturating_sub(2 + earlier) } else { 0 };
        let mut shoe = self.dealer.shoe;
        let with_one_more_gone = |_| {
            shoe = shoe.without(pair);
            Share { shoe, single: 0.0, paired: 0.0 }
        };
        // Each resplit can take one pair card, and one more from a hand that is taken back.
        let mut shares: Vec<_> = (0..=2 * resplits).map(with_one_more_gone).collect();
        share_out(&mut shares, pair, 2, resplits, 1.0);
        shares.into_iter().for_each(|share| self.play_out(pair, share));
    }

    /// Follows the hands forward through all that they can become.
    fn play_out(&mut self, pair: u8, Share { shoe, single, paired }: Share) {
        let (hands, threat) = (self.hands, self.dealer.threat);
        let mut reach = vec![Reach::default(); hands.count()];
        let Some(start) = hands[HandId::START].after(pair) else { return };
        reach[start.index()].to_play = single;
        if let Some(both) = hands[start].after(pair) {
            reach[both.index()].to_play = paired;
        }

        for (id, hand) in hands.iter() {
            let Reach { to_play, doubled } = reach[id.index()];
            if to_play == 0.0 && doubled == 0.0 {
                continue;
            }
            let (unseen, action) = (shoe.less(hand.drawn), self.best(pair, id));
            let stake = 2.0 * doubled + if action == Move::Stand { to_play } else { 0.0 };
            if stake != 0.0 {
                self.stood.push(Stood { unseen, total: hand.total, pair, stake });
            }
            if action == Move::Stand {
                continue;
            }
            for points in POINTS {
                let chance = to_play * unseen.chance(points);
                match hand.after(points) {
                    Some(next) if action == Move::Double => reach[next.index()].doubled += chance,
                    Some(next) => reach[next.index()].to_play += chance,
                    None => {
                        let stake = if action == Move::Double { 2.0 * chance } else { chance };
                        self.values[slot(pair)] += stake * threat.bust(&unseen.without(points));
                    }
                }
            }
        }
    }

    fn best(&self, pair: u8, id: HandId) -> Move {
        let (rules, hand, is_ace) = (self.rules, &self.hands[id], pair == ACE);
        let may_double =
            hand.drawn.size() == 2 && !is_ace && rules.das && rules.double.allows(hand.total);
        match self.column.get(id, true) {
            _ if hand.drawn.size() == 1 => Move::Hit,
            Some(worth) if !is_ace || rules.hit_split_aces => worth.best(hand.total, may_double).0,
            _ => Move::Stand,
        }
    }
}
