//! The chance of each total that the dealer can stand on, for many shoes that differ a little.
//!
//! Every order of the same cards is equally likely. So the chance of one hand of the dealer's is
//! its number of orders, times a factor for each value of card, times one for its size. The sum
//! over all hands is taken one factor at a time, from the tens down. Each step merges the hands
//! that now differ in nothing, and is kept for the next shoe if that agrees in the values so far.
//!
//! An analysis spends most of its time here. Tests run it unoptimised, where an iterator would
//! cost several calls a step, so the inner loops are plain.

use super::counts::{ACE, Counts, POINTS, TEN};
use super::hands::Hands;
use crate::games::blackjack::{Rules, Total};

pub const LOWEST_STAND: u8 = 17;
/// An ace up and sixteen more, each counted as 1.
const MOST_DRAWS: usize = 16;

/// A number for each total from 17 to 21.
pub type ByTotal = [f64; 5];

/// A factor, by the number of cards drawn.
type Factors = [f64; MOST_DRAWS + 1];

/// How many cards a hand drew in all, and then at each value's place, how many of those.
type Key = [u8; 11];

fn add(sum: &mut ByTotal, term: &ByTotal, factor: f64) {
    sum[0] += term[0] * factor;
    sum[1] += term[1] * factor;
    sum[2] += term[2] * factor;
    sum[3] += term[3] * factor;
    sum[4] += term[4] * factor;
}

/// The number of ways to draw so many of `cards`, in order.
fn ways(cards: u16, most_drawn: usize) -> Factors {
    let (mut ways, mut drawn) = ([0.0; _], 0);
    ways[0] = 1.0;
    while drawn < most_drawn && drawn < cards as usize {
        ways[drawn + 1] = ways[drawn] * (cards as f64 - drawn as f64);
        drawn += 1;
    }
    ways
}

/// Sums one value of card away.
struct Merge {
    /// For each key, how many such cards it drew, and which shorter key it becomes.
    steps: Vec<(u8, u16)>,
    /// By shorter key, for the latest shoe.
    sums: Vec<ByTotal>,
    most_drawn: usize,
}

impl Merge {
    /// Takes `points` out of the sorted `keys`, which have nothing higher.
    fn new(keys: &mut Vec<Key>, points: u8) -> Self {
        let (mut steps, mut shorter, mut most_drawn) = (Vec::new(), Vec::new(), 0);
        for key in keys.iter_mut() {
            let drawn = std::mem::take(&mut key[usize::from(points)]);
            if shorter.last() != Some(key) {
                shorter.push(*key);
            }
            steps.push((drawn, shorter.len() as u16 - 1));
            most_drawn = most_drawn.max(drawn.into());
        }
        *keys = shorter;
        Self { steps, sums: vec![[0.0; 5]; keys.len()], most_drawn }
    }

    fn apply(&mut self, terms: &[ByTotal], cards: u8) {
        let ways = ways(cards.into(), self.most_drawn);
        let (steps, sums, end, mut index) = (&self.steps[..], &mut self.sums[..], terms.len(), 0);
        sums.fill([0.0; 5]);
        while index < end {
            let (drawn, into) = steps[index];
            add(&mut sums[into as usize], &terms[index], ways[drawn as usize]);
            index += 1;
        }
    }
}

pub struct Finishes {
    shoe: Counts,
    /// From the tens down to the 2s.
    merges: Vec<Merge>,
    /// What then tells the hands apart: how many cards they drew, and how many aces.
    last: Vec<Key>,
    orders: Vec<ByTotal>,
    latest: Option<Counts>,
    /// By how many cards have left the shoe, the chance of so many given ones in order.
    chances: Vec<Factors>,
}

impl Finishes {
    /// For `shoe`, and any shoe that drawing can make of it.
    pub fn new(rules: &Rules, up: u8, shoe: Counts) -> Self {
        let (mut keys, orders) = standing_hands(rules, up).into_iter().unzip();
        let merges = (2..=TEN).rev().map(|points| Merge::new(&mut keys, points)).collect();
        Self { shoe, merges, last: keys, orders, latest: None, chances: Vec::new() }
    }

    /// A blackjack is not among them. It is quickest to ask by [`Counts::order`].
    pub fn totals(&mut self, shoe: &Counts) -> ByTotal {
        let (mut terms, mut points) = (&self.orders[..], TEN);
        let mut agreeing = self.latest.replace(*shoe);
        for merge in &mut self.merges {
            let cards = shoe.count(points);
            if !matches!(&agreeing, Some(latest) if latest.count(points) == cards) {
                merge.apply(terms, cards);
                agreeing = None;
            }
            (terms, points) = (&merge.sums, points - 1);
        }

        let gone = (self.shoe.size() - shoe.size()) as usize;
        while self.chances.len() <= gone {
            let ways = ways(self.shoe.size() - self.chances.len() as u16, MOST_DRAWS);
            self.chances.push(ways.map(|ways| if ways > 0.0 { ways.recip() } else { 0.0 }));
        }
        let (chances, aces) = (&self.chances[gone], ways(shoe.count(ACE).into(), MOST_DRAWS));
        let (keys, mut totals) = (&self.last[..], [0.0; 5]);
        let (end, mut index) = (keys.len(), 0);
        while index < end {
            let [drawn, aces_drawn, ..] = keys[index];
            add(&mut totals, &terms[index], chances[drawn as usize] * aces[aces_drawn as usize]);
            index += 1;
        }
        totals
    }
}

/// Sorted, and each with the number of orders in which the dealer can draw it, at its total.
fn standing_hands(rules: &Rules, up: u8) -> Vec<(Key, ByTotal)> {
    let start = Total::default().plus(up, rules.aces);
    let hands = Hands::grow(start, rules.aces, |total| rules.dealer_hits(total));
    let (mut orders, mut standing) = (vec![0.0; hands.count()], Vec::new());
    orders[0] = 1.0;
    for (id, hand) in hands.iter() {
        let (own_orders, drawn) = (orders[id.index()], hand.drawn.size() as u8);
        let is_blackjack = rules.naturals && drawn == 1 && hand.total.points == 21;
        if rules.dealer_hits(hand.total) {
            for next in POINTS.filter_map(|points| hand.after(points)) {
                orders[next.index()] += own_orders;
            }
        } else if !is_blackjack {
            let (mut key, mut term) = ([drawn; _], ByTotal::default());
            POINTS.for_each(|points| key[usize::from(points)] = hand.drawn.count(points));
            term[usize::from(hand.total.points - LOWEST_STAND)] = own_orders;
            standing.push((key, term));
        }
    }
    standing.sort_unstable_by_key(|&(key, _)| key);
    standing
}
