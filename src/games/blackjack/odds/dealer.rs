//! How the dealer's hand ends, and so what it is worth to stand.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::counts::{Counts, POINTS, slot};
use super::hands::Hands;
use super::peek::{Peek, blackjack_card};
use crate::engine::Outcome;
use crate::games::blackjack::{Rules, Total};

const LOWEST_STAND: u8 = 17;
/// An ace up and sixteen more, each counted as 1.
const MOST_DRAWS: usize = 16;

/// The chance of each way for the dealer's hand to end.
#[derive(Clone, Copy, Debug)]
pub struct Finishes {
    /// From 17 to 21.
    pub totals: [f64; 5],
    pub blackjack: f64,
    pub bust: f64,
}

/// One way to make a dealer's hand: a card on top of an earlier hand.
#[derive(Clone, Copy, Default)]
struct Step {
    /// Where the earlier hand is among those that draw.
    from: u16,
    /// The card's value and how many like it were drawn before, as an index.
    card: u8,
}

/// The hands that the dealer can make from one up card.
///
/// Every order of the same cards is equally likely. So one chain of steps to each hand is enough,
/// along with the number of orders in which the dealer can draw its cards.
struct Paths {
    /// The hands that draw, but for the up card alone, each with how many cards it has drawn.
    drawing: Vec<(Step, u8)>,
    /// The hands that stand, by total from 17 to 21, each with its number of orders.
    standing: [Vec<(Step, f64)>; 5],
    blackjack_card: Option<u8>,
}

impl Paths {
    fn new(rules: &Rules, up: u8) -> Self {
        let start = Total::default().plus(up, rules.aces);
        let hands = Hands::grow(start, rules.aces, |total| rules.dealer_hits(total));
        let (mut drawing, mut standing) = (Vec::new(), <[Vec<_>; 5]>::default());
        let mut ways = vec![(Step::default(), 0.0); hands.count()];
        ways[0].1 = 1.0;
        for (id, hand) in hands.iter() {
            let ((step, orders), drawn) = (ways[id.index()], hand.drawn.size() as u8);
            let is_blackjack = rules.naturals && drawn == 1 && hand.total.points == 21;
            if !rules.dealer_hits(hand.total) && !is_blackjack {
                standing[usize::from(hand.total.points - LOWEST_STAND)].push((step, orders));
            } else if drawn > 0 && !is_blackjack {
                drawing.push((step, drawn));
            }
            for points in POINTS {
                let Some(next) = hand.after(points) else { continue };
                let card = (slot(points) * MOST_DRAWS) as u8 + hand.drawn.count(points);
                let step = Step { from: drawing.len() as u16, card };
                ways[next.index()] = (step, ways[next.index()].1 + orders);
            }
        }
        Self { drawing, standing, blackjack_card: blackjack_card(rules, up) }
    }

    /// An analysis spends most of its time here.
    fn finishes(&self, shoe: Counts) -> Finishes {
        // With a place for every `u8`, a look-up needs no bounds check.
        let mut left = [[0.0; MOST_DRAWS]; 256 / MOST_DRAWS];
        POINTS.for_each(|points| left[slot(points)] = counting_down(shoe.count(points).into()));
        let left = |step: &Step| left.as_flattened()[usize::from(step.card)];
        let per_card = counting_down(shoe.size().into()).map(f64::recip);

        // For each hand that draws: the chance of one order of its cards, then one given card.
        let mut chances = vec![per_card[0]; self.drawing.len() + 1];
        for (index, (step, drawn)) in self.drawing.iter().enumerate() {
            chances[index + 1] =
                chances[usize::from(step.from)] * left(step) * per_card[usize::from(*drawn)];
        }
        let chance =
            |(step, orders): &(Step, f64)| chances[usize::from(step.from)] * left(step) * orders;
        let totals = self.standing.each_ref().map(|hands| hands.iter().map(chance).sum());
        let blackjack = self.blackjack_card.map_or(0.0, |points| shoe.chance(points));
        Finishes { totals, blackjack, bust: 1.0 - blackjack - totals.iter().sum::<f64>() }
    }
}

/// How many of `cards` are left as the dealer draws them one by one.
fn counting_down(cards: f64) -> [f64; MOST_DRAWS] {
    std::array::from_fn(|drawn| cards - drawn as f64)
}

/// The dealer behind one up card. Each `shoe` here is what the player cannot see, so it includes
/// a hole card.
pub struct Dealer {
    pub peek: Peek,
    ties: Outcome,
    paths: Paths,
    /// Split hands leave the same shoe behind in many ways.
    known: HashMap<Counts, Finishes>,
}

impl Dealer {
    pub fn new(rules: &Rules, up: u8) -> Self {
        let (peek, paths) = (Peek::new(rules, up), Paths::new(rules, up));
        Self { peek, ties: rules.ties.outcome(), paths, known: HashMap::new() }
    }

    /// How the hand ends, before anything is learnt from a peek.
    pub fn finishes(&mut self, shoe: Counts) -> Finishes {
        *self.known.entry(shoe).or_insert_with(|| self.paths.finishes(shoe))
    }

    /// The value of standing on `total`, which is no blackjack and not bust.
    pub fn stand(&mut self, shoe: Counts, total: Total) -> f64 {
        let finishes = self.finishes(shoe);
        let against = |dealer: u8| match (total.points.cmp(&dealer), self.ties) {
            (Ordering::Greater, _) | (Ordering::Equal, Outcome::Win) => 1.0,
            (Ordering::Less, _) | (Ordering::Equal, Outcome::Lose) => -1.0,
            (Ordering::Equal, Outcome::Push) => 0.0,
        };
        let showdowns: f64 =
            (LOWEST_STAND..).zip(finishes.totals).map(|(dealer, p)| p * against(dealer)).sum();
        let peeked = self.peek.chance(shoe);
        (finishes.bust + showdowns - (finishes.blackjack - peeked)) / (1.0 - peeked)
    }
}
