//! The value of every move in every position, for one set of rules and one shoe.

use super::column::{Column, Worth};
use super::counts::{Counts, POINTS, TEN, each_value, slot};
use super::dealer::{Dealer, Threat};
use super::hands::Hands;
use super::prospects::{Prospects, first_moves};
use super::shoe::BadShoe;
use super::split::Splitter;
use crate::cards::{Card, Rank, Suit};
use crate::engine::Advice;
use crate::games::blackjack::{Decision, Hand, Move, Rules};

/// The values of a hand that is bust as it is dealt.
const BUST: Worth = Worth { stand: -1.0, hit: -1.0, double: -2.0 };

/// All that is known about playing against one up card.
#[derive(Debug)]
struct UpCard {
    threat: Threat,
    column: Column,
    /// By the pair's value, if the rules allow splits.
    splits: Option<[f64; 10]>,
}

/// Two cards and an up card, as a round can start.
#[derive(Clone, Debug)]
pub struct Opening {
    pub hand: Hand,
    pub up: Rank,
    /// The chance of this deal, with the two cards in either order.
    pub chance: f64,
    /// As they are when the first move is chosen: after the peek, unless surrender comes before it.
    pub values: Advice,
    /// What the best move is worth before the peek.
    as_dealt: f64,
}

/// Making one takes some CPU; asking it takes next to none.
#[derive(Debug)]
pub struct Analysis {
    rules: Rules,
    shoe: Counts,
    hands: Hands,
    up_cards: [UpCard; 10],
}

impl Analysis {
    /// For a fresh shoe, and any hand at all.
    pub fn new(rules: &Rules) -> Self {
        Self::solve(rules, Counts::shoe(rules.decks), |_, _| true)
    }

    /// For what is left of a shoe before a round, and the hands that it can deal.
    pub fn of_shoe(rules: &Rules, shoe: Counts) -> Result<Self, BadShoe> {
        if shoe.decks() > rules.decks {
            return Err(BadShoe::TooFewDecks { needed: shoe.decks(), decks: rules.decks });
        }
        shoe.check_lasts(rules.hands)?;
        Ok(Self::solve(rules, shoe, |hand, shoe| shoe.holds(hand)))
    }

    fn solve(rules: &Rules, shoe: Counts, is_wanted: impl Fn(&Counts, &Counts) -> bool) -> Self {
        let hands = Hands::of_player(rules.aces);
        let up_cards = each_value(|up| {
            let rest = shoe.without(up);
            let dealer = &mut Dealer::new(rules, up, rest);
            let column = Column::solve(rules, &hands, dealer, |hand| is_wanted(hand, &rest));
            let splitter = Splitter::new(rules, &hands, &column, dealer);
            let splits = (rules.hands > 1).then(|| splitter.values(POINTS, 0));
            UpCard { threat: dealer.threat, column, splits }
        });
        Self { rules: *rules, shoe, hands, up_cards }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What best play without insurance returns on a round, in percent of the initial bet.
    pub fn return_percent(&self) -> f64 {
        100.0 * self.openings().map(|deal| deal.chance * deal.as_dealt).sum::<f64>()
    }

    /// The value of each move that `decision` offers.
    pub fn values(&self, decision: &Decision) -> Advice {
        self.prospects(decision).advice()
    }

    /// The best move that `decision` offers. Of equals, the first.
    pub fn best(&self, decision: &Decision) -> Option<Move> {
        let better =
            |best: (Move, f64), other: (Move, f64)| if other.1 > best.1 { other } else { best };
        self.prospects(decision).values().reduce(better).map(|(action, _)| action)
    }

    fn prospects<'a>(&'a self, decision: &'a Decision) -> Prospects<'a> {
        let Decision { hand, up, splits: earlier, .. } = decision;
        let UpCard { threat, column, splits } = &self.up_cards[slot(up.points())];
        let seen = hand.cards().iter().chain([up]);
        let worth = self.hands.find(hand.cards()).and_then(|id| column.get(id, *earlier > 0));
        let splits = splits.as_ref().filter(|_| hand.is_pair());
        Prospects {
            rules: &self.rules,
            decision,
            unseen: seen.fold(self.shoe, |shoe, card| shoe.without(card.points())),
            threat: *threat,
            worth: worth.unwrap_or(BUST),
            split: splits.map(|splits| splits[slot(hand.first().points())]),
        }
    }

    /// The starts of a round that the shoe can deal, 550 at most: from two aces to two tens, each
    /// against 2 to ten and then an ace.
    pub fn openings(&self) -> impl Iterator<Item = Opening> {
        two_cards().flat_map(move |cards| {
            POINTS.cycle().skip(1).take(10).filter_map(move |up| self.opening(cards, up))
        })
    }

    pub fn openings_against(&self, up: u8) -> impl Iterator<Item = Opening> {
        two_cards().filter_map(move |cards| self.opening(cards, up))
    }

    fn opening(&self, [low, high]: [u8; 2], up: u8) -> Option<Opening> {
        let (orders, shoe) = (if low == high { 1.0 } else { 2.0 }, self.shoe.without(up));
        let chance =
            orders * self.shoe.chance(up) * shoe.chance(low) * shoe.without(low).chance(high);
        let card = |points| Card::new(Rank::ALL[slot(points)], Suit::Spades);
        let (hand, up) = (Hand::of(&[card(low), card(high)], self.rules.aces), card(up));
        let decision = Decision { hand, up, moves: first_moves(&self.rules, &hand), splits: 0 };

        let prospects = self.prospects(&decision);
        let before_peek = |action| Some((action, prospects.before_peek(action)?));
        let early: Advice = decision.moves.iter().filter_map(before_peek).collect();
        let as_dealt = match hand.is_two_card_21() {
            true => early.get(Move::Stand)?,
            false => early.best()?.1,
        };
        let values = if self.rules.surrenders_before_peek() { early } else { prospects.advice() };
        (chance > 0.0).then_some(Opening { hand, up: up.rank(), chance, values, as_dealt })
    }
}

fn two_cards() -> impl Iterator<Item = [u8; 2]> {
    POINTS.flat_map(|low| (low..=TEN).map(move |high| [low, high]))
}
