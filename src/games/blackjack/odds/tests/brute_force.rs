//! Against a second calculator that takes no short cuts: it plays split
//! hands one after another, tries every card at every draw, and shares no code with the first.

use std::collections::HashMap;

use super::{assert_near, decision, rules};
use crate::games::blackjack::odds::{Analysis, Counts};
use crate::games::blackjack::rules::{Double, Hole, Rules, Soft17, Ties};
use crate::games::blackjack::{Aces, Move};

/// How many cards of each value from 1 to 10 are left. Index 0 is unused.
type Shoe = [u8; 11];

fn draws(shoe: Shoe) -> impl Iterator<Item = (u8, f64, Shoe)> {
    let size: f64 = shoe.iter().copied().map(f64::from).sum();
    (1..=10).filter(move |&card| shoe[card] > 0).map(move |card| {
        let mut rest = shoe;
        rest[card] -= 1;
        (card as u8, f64::from(shoe[card]) / size, rest)
    })
}

fn plus(hand: &[u8], card: u8) -> Vec<u8> {
    let mut hand = [hand, &[card]].concat();
    hand.sort_unstable();
    hand
}

/// The chance of each total for the dealer, with [`BUST`] and [`BLACKJACK`] last.
type Ends = [f64; 24];

/// A finished hand: its total, and how many bets ride on it.
type Stood = (u8, u8);

/// The hands still open, those that are finished, and what is left to draw.
type MidSplit = (Vec<Vec<u8>>, Vec<Stood>, Shoe);

/// Values here count a round that the peek would have ended as worth nothing.
struct Table {
    rules: Rules,
    up: u8,
    shoe: Shoe,
    dealer_ends: HashMap<Shoe, Ends>,
    hits: HashMap<(Vec<u8>, bool), f64>,
    splits: HashMap<MidSplit, f64>,
}

const BUST: u8 = 22;
const BLACKJACK: u8 = 23;
/// In place of a player's total.
const CHARLIE: u8 = 24;

impl Table {
    fn new(rules: Rules, up: u8, shoe: Shoe) -> Self {
        let (dealer_ends, hits, splits) = Default::default();
        Self { rules, up, shoe, dealer_ends, hits, splits }
    }

    fn shoe_without(&self, hand: &[u8]) -> Shoe {
        let mut shoe = self.shoe;
        hand.iter().chain([&self.up]).for_each(|&card| shoe[usize::from(card)] -= 1);
        shoe
    }

    fn total(&self, hand: &[u8]) -> u8 {
        self.count(hand.iter().sum(), hand.iter().filter(|&&card| card == 1).count() as u8)
    }

    /// The total of cards that add up to `low` with their aces as 1.
    fn count(&self, low: u8, aces: u8) -> u8 {
        let total = match self.rules.aces {
            Aces::Eleven => low + 10 * aces,
            Aces::Soft if aces > 0 && low <= 11 => low + 10,
            _ => low,
        };
        total.min(BUST)
    }

    /// Adds `chance` to the totals that the dealer ends on, through every order of draws.
    fn deal_out(&self, [low, aces, cards]: [u8; 3], shoe: Shoe, chance: f64, ends: &mut Ends) {
        let total = self.count(low, aces);
        let soft = self.rules.aces == Aces::Soft && total != low;
        if total == 21 && cards == 2 && self.rules.naturals {
            ends[usize::from(BLACKJACK)] += chance;
        } else if total > 17 || (total == 17 && !(soft && self.rules.soft17 == Soft17::Hit)) {
            ends[usize::from(total)] += chance;
        } else {
            for (card, p, rest) in draws(shoe) {
                self.deal_out(
                    [low + card, aces + u8::from(card == 1), cards + 1],
                    rest,
                    chance * p,
                    ends,
                );
            }
        }
    }

    fn dealer_ends(&mut self, shoe: Shoe) -> Ends {
        if !self.dealer_ends.contains_key(&shoe) {
            let mut ends = Ends::default();
            self.deal_out([self.up, u8::from(self.up == 1), 1], shoe, 1.0, &mut ends);
            self.dealer_ends.insert(shoe, ends);
        }
        self.dealer_ends[&shoe]
    }

    fn settle(&mut self, hands: &[Stood], shoe: Shoe) -> f64 {
        let chances = self.dealer_ends(shoe);
        let payoff = |player: u8, dealer: u8| match self.rules.ties {
            _ if dealer == BLACKJACK && self.rules.hole == Hole::Peek => 0.0,
            _ if dealer == BLACKJACK || player == BUST => -1.0,
            _ if dealer == BUST || player == CHARLIE || player > dealer => 1.0,
            Ties::Player if player == dealer => 1.0,
            Ties::Push if player == dealer => 0.0,
            _ => -1.0,
        };
        let against = |dealer| -> f64 {
            hands.iter().map(|&(total, bets)| f64::from(bets) * payoff(total, dealer)).sum()
        };
        (0..).zip(chances).map(|(dealer, chance)| chance * against(dealer)).sum()
    }

    fn stand(&mut self, hand: &[u8], bets: u8) -> f64 {
        self.settle(&[(self.total(hand), bets)], self.shoe_without(hand))
    }

    fn double(&mut self, hand: &[u8]) -> f64 {
        draws(self.shoe_without(hand))
            .map(|(card, p, _)| p * self.stand(&plus(hand, card), 2))
            .sum()
    }

    fn hit(&mut self, hand: &[u8], is_split: bool) -> f64 {
        if let Some(&known) = self.hits.get(&(hand.to_vec(), is_split)) {
            return known;
        }
        let mut value = 0.0;
        for (card, chance, rest) in draws(self.shoe_without(hand)) {
            let hand = plus(hand, card);
            let stand = self.stand(&hand, 1);
            let is_long = !is_split && self.rules.charlie == Some(hand.len() as u8);
            value += chance
                * match self.total(&hand) {
                    ..=21 if is_long => self.settle(&[(CHARLIE, 1)], rest),
                    ..21 => stand.max(self.hit(&hand, is_split)),
                    _ => stand,
                };
        }
        self.hits.insert((hand.to_vec(), is_split), value);
        value
    }

    /// The move of a split hand that is not split again.
    fn move_after_split(&mut self, pair: u8, hand: &[u8]) -> Move {
        let total = self.total(hand);
        if total >= 21 {
            return Move::Stand;
        }
        let doubles = match self.rules.double {
            Double::Any => 0..=21,
            Double::NineToEleven => 9..=11,
            Double::TenOrEleven => 10..=11,
            Double::No => 0..=0,
        };
        let may_double = self.rules.das && pair != 1 && hand.len() == 2 && doubles.contains(&total);
        let (hit, stand) = (self.hit(hand, true), self.stand(hand, 1));
        match () {
            () if may_double && self.double(hand) > hit.max(stand) => Move::Double,
            () if hit > stand => Move::Hit,
            () => Move::Stand,
        }
    }

    /// Plays the last of the `open` hands, then the others, then the dealer's.
    fn split(&mut self, pair: u8, open: Vec<Vec<u8>>, mut stood: Vec<Stood>, shoe: Shoe) -> f64 {
        stood.sort_unstable();
        let key = (open, stood, shoe);
        if let Some(&known) = self.splits.get(&key) {
            return known;
        }
        let (open, stood, _) = &key;
        let Some((hand, others)) = open.split_last() else { return self.settle(stood, shoe) };
        let open_with = |hands: &[Vec<u8>]| [others, hands].concat();
        let stood_with = |hand: Stood| [stood, &[hand][..]].concat();

        let has_room = open.len() + stood.len() < usize::from(self.rules.hands);
        let action = match hand[..] {
            [_] => Move::Hit,
            [a, b] if a == b && has_room && (pair != 1 || self.rules.resplit_aces) => Move::Split,
            _ if pair == 1 && !self.rules.hit_split_aces => Move::Stand,
            _ => self.move_after_split(pair, hand),
        };
        let value = match action {
            Move::Split => {
                self.split(pair, open_with(&[vec![pair], vec![pair]]), stood.clone(), shoe)
            }
            Move::Hit => draws(shoe)
                .map(|(card, chance, rest)| {
                    chance * self.split(pair, open_with(&[plus(hand, card)]), stood.clone(), rest)
                })
                .sum(),
            Move::Double => draws(shoe)
                .map(|(card, chance, rest)| {
                    let doubled = (self.total(&plus(hand, card)), 2);
                    chance * self.split(pair, open_with(&[]), stood_with(doubled), rest)
                })
                .sum(),
            _ => self.split(pair, open_with(&[]), stood_with((self.total(hand), 1)), shoe),
        };
        self.splits.insert(key, value);
        value
    }

    /// The value of a move once the peek, if there is one, has found no blackjack.
    fn value(&mut self, hand: [u8; 2], action: Move) -> f64 {
        let shoe = self.shoe_without(&hand);
        let blackjack = self.dealer_ends(shoe)[usize::from(BLACKJACK)];
        let plays_on = if self.rules.hole == Hole::Peek { 1.0 - blackjack } else { 1.0 };
        let value = match action {
            Move::Hit => self.hit(&hand, false),
            Move::Double => self.double(&hand),
            Move::Split => self.split(hand[0], vec![vec![hand[0]]; 2], Vec::new(), shoe),
            _ => self.stand(&hand, 1),
        };
        value / plays_on
    }
}

/// Few values of card keep the number of orders small.
const MIXED: Shoe = [0, 3, 2, 0, 0, 2, 2, 2, 0, 0, 8];
const HIGH: Shoe = [0, 5, 0, 0, 0, 0, 0, 0, 5, 0, 11];
const LOW: Shoe = [0, 3, 4, 0, 0, 0, 0, 0, 0, 2, 7];

fn check(text: &str, shoe: Shoe, hands: &[[u8; 2]], ups: &[u8], moves: &[Move]) {
    let rules = rules(&format!("{text} decks=2"));
    let analysis = Analysis::of_shoe(&rules, Counts::new(shoe[1..].try_into().unwrap())).unwrap();
    let letter = |card: u8| &"_A23456789T"[usize::from(card)..][..1];
    for &up in ups {
        let mut table = Table::new(rules, up, shoe);
        for &hand in hands {
            table.splits.clear();
            let decision = decision(&rules, &hand.map(letter).join(" "), letter(up), moves);
            let values = analysis.values(&decision);
            for &action in moves {
                let (found, expected) = (values.get(action).unwrap(), table.value(hand, action));
                assert_near(found, expected, 1e-12, (text, hand, up, action));
            }
        }
    }
}

#[test]
fn games_without_chips() {
    let (hands, moves) = ([[1, 7], [6, 10], [10, 10]], [Move::Hit, Move::Stand]);
    for text in [
        "classic",
        "simple",
        "simple naturals=yes soft17=hit",
        "classic naturals=no ties=dealer soft17=hit",
        "classic aces=1",
    ] {
        check(text, MIXED, &hands, &[1, 6, 10], &moves);
    }
}

#[test]
fn casino_hands_that_are_not_split() {
    let moves = [Move::Hit, Move::Stand, Move::Double];
    for rules in ["ties=player", "ties=dealer hole=none", "charlie=5", "charlie=6 hole=none"] {
        let hands = [[1, 2], [5, 6], [7, 10]];
        check(&format!("casino hands=1 {rules}"), MIXED, &hands, &[1, 5, 10], &moves);
    }
}

#[test]
fn splits_played_one_hand_after_another() {
    for rules in [
        "resplit-aces=yes ties=player",
        "hands=3 das=no hole=none",
        "hands=3 hit-split-aces=yes resplit-aces=yes double=9-11 ties=dealer",
    ] {
        let pairs = [[1, 1], [8, 8], [10, 10]];
        check(&format!("casino {rules}"), HIGH, &pairs, &[1, 8, 10], &[Move::Split]);
    }
    for rules in ["charlie=5 hit-split-aces=yes", "charlie=5 hole=none double=no"] {
        check(&format!("casino hands=2 {rules}"), LOW, &[[1, 1], [2, 2]], &[9, 10], &[Move::Split]);
    }
}
