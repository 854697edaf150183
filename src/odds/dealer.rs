//! How the dealer's hand ends, and so what it is worth to stand.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::counts::{Counts, POINTS, each_value, slot};
use super::hands::Hands;
use super::peek::{Peek, blackjack_card};
use crate::game::Outcome;
use crate::game::blackjack::{Rules, Total};

const LOWEST_STAND: u8 = 17;
/// An up card and sixteen more aces, each counted as 1.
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
#[derive(Clone, Copy)]
struct Step {
    from: u16,
    slot: u8,
    /// How many cards the earlier hand has drawn, and how many of them have this card's value.
    drawn: u8,
    alike: u8,
}

/// A hand that the dealer stands on, and in how many orders its cards can come.
struct Ending {
    hand: usize,
    orders: f64,
}

/// The dealer behind one up card. Each `shoe` here is what the player cannot see, so it includes
/// a hole card.
pub struct Dealer {
    ties: Outcome,
    pub peek: Peek,
    blackjack_card: Option<u8>,
    /// The step to each hand but the first.
    steps: Vec<Step>,
    /// By total, from 17 to 21.
    endings: [Vec<Ending>; 5],
    /// Split hands leave the same shoe behind in many ways.
    known: HashMap<Counts, Finishes>,
}

impl Dealer {
    pub fn new(rules: &Rules, up: u8) -> Self {
        let start = Total::default().plus(up, rules.aces);
        let hands = Hands::grow(start, rules.aces, |total| rules.dealer_hits(total));

        let mut steps = vec![None; hands.count()];
        let mut orders = vec![0.0; hands.count()];
        let mut endings: [Vec<Ending>; 5] = Default::default();
        orders[0] = 1.0;
        for (id, hand) in hands.iter() {
            let (from, drawn) = (id.index(), hand.drawn.size() as u8);
            for points in POINTS {
                let Some(next) = hand.after(points) else { continue };
                let (slot, alike) = (slot(points) as u8, hand.drawn.count(points));
                steps[next.index()].get_or_insert(Step { from: from as u16, slot, drawn, alike });
                orders[next.index()] += orders[from];
            }
            let is_blackjack = rules.naturals && drawn == 1 && hand.total.points == 21;
            if !rules.dealer_hits(hand.total) && !is_blackjack {
                let ending = Ending { hand: from, orders: orders[from] };
                endings[usize::from(hand.total.points - LOWEST_STAND)].push(ending);
            }
        }
        let steps = steps.into_iter().flatten().collect();
        Self {
            ties: rules.ties.outcome(),
            peek: Peek::new(rules, up),
            blackjack_card: blackjack_card(rules, up),
            steps,
            endings,
            known: HashMap::new(),
        }
    }

    /// How the hand ends, before anything is learnt from a peek.
    pub fn finishes(&self, shoe: Counts) -> Finishes {
        let counts = each_value(|points| f64::from(shoe.count(points)));
        let per_card: [f64; MOST_DRAWS] =
            std::array::from_fn(|drawn| 1.0 / (f64::from(shoe.size()) - drawn as f64));

        // Every order of the same cards is equally likely, so one order stands for them all.
        let mut one_order = vec![1.0; self.steps.len() + 1];
        for (index, step) in self.steps.iter().enumerate() {
            let left = counts[usize::from(step.slot)] - f64::from(step.alike);
            let chance = left * per_card[usize::from(step.drawn)];
            one_order[index + 1] = one_order[usize::from(step.from)] * chance;
        }
        let totals = self.endings.each_ref().map(|endings| {
            endings.iter().map(|ending| ending.orders * one_order[ending.hand]).sum()
        });
        let blackjack = self.blackjack_card.map_or(0.0, |points| shoe.chance(points));
        Finishes { totals, blackjack, bust: 1.0 - blackjack - totals.iter().sum::<f64>() }
    }

    /// The value of standing on `total`, which is no blackjack and not bust.
    pub fn stand(&mut self, shoe: Counts, total: Total) -> f64 {
        let finishes = self.known.get(&shoe).copied().unwrap_or_else(|| self.finishes(shoe));
        self.known.insert(shoe, finishes);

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
