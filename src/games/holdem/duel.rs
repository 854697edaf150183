//! Heads-up hands one after another, each with full stacks and fresh cards, and with no proofs.

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::deck::Deck;
use super::events::Event;
use super::hand::{Hand, News};
use super::luck::Luck;
use super::moves::Position;
use super::rotation::Rotation;
use super::rules::Rules;
use super::strategy::{Habits, Sight, Strategy};
use super::view::{Middle, Place};
use crate::cards::{HashWords, Seed};
use crate::engine::{Audience, Chips, Forbidden, Net, Order, Outcome, Seat, Who};

/// Its two sides are 0 and 1, in seat order.
pub struct Duel {
    rules: Rules,
    players: [(Who, Chips); 2],
    rotation: Rotation,
    cards: HashWords,
    /// For the house's choices and for estimates of luck. It tells nothing of the cards.
    whims: Xoshiro256PlusPlus,
    habits: Habits,
    luck: Luck,
    hand: Hand,
}

impl Duel {
    /// Deals the first hand.
    pub fn new(rules: Rules, players: [(Who, Chips); 2], seed: Seed, news: &mut News) -> Self {
        let (mut rotation, mut cards) = (Rotation::default(), seed.stream("cards"));
        let whims = Xoshiro256PlusPlus::seed_from_u64(seed.number("whims"));
        let hand = deal(&rules, &players, &mut rotation, &mut cards, news);

        let (habits, luck) = Default::default();
        let mut duel = Self { rules, players, rotation, cards, whims, habits, luck, hand };
        duel.learn(news);
        duel
    }

    pub fn deal(&mut self, news: &mut News) {
        let from = news.len();
        self.hand = deal(&self.rules, &self.players, &mut self.rotation, &mut self.cards, news);
        self.learn(&news[from..]);
    }

    /// The side that is to act, and what it is asked. `None` once the hand is over.
    pub fn turn(&self) -> Option<(usize, Position)> {
        Some((usize::from(self.hand.actor()?.seat != self.seat(0)), self.hand.position()?))
    }

    pub fn is_hand_over(&self) -> bool {
        self.hand.is_over()
    }

    /// A refusal changes nothing.
    pub fn play(&mut self, order: Order, news: &mut News) -> Result<(), Forbidden> {
        self.make(order, false, news)
    }

    /// Moves by a strategy for whoever is to act. With none, checks or folds for them.
    pub fn play_for(&mut self, strategy: Option<Strategy>, news: &mut News) {
        let Some((side, turn)) = &self.turn() else { return };
        let (seat, cards) = (self.seat(*side), self.hand.hole(self.player(*side)));
        let sight = Sight { seat, cards, turn, habits: &self.habits };
        let action =
            strategy.map_or(turn.check_or_fold(), |own| own.choose(sight, &mut self.whims));
        self.make(action.into(), strategy.is_none(), news).expect("a strategy's moves are legal");
    }

    /// How the finished hand went for a side.
    pub fn result(&self, side: usize) -> (Outcome, Net) {
        let (outcome, _, net) = self.hand.result(self.player(side));
        (outcome, net)
    }

    /// What a side has behind.
    pub fn chips(&self, side: usize) -> Chips {
        self.hand.betting.players[self.player(side)].behind
    }

    /// The big blinds that side 0 won in the finished hand, and how many of them were luck.
    pub fn winnings(&mut self) -> (f64, f64) {
        let won = self.result(0).1.tenths() as f64 / self.rules.stakes.big.tenths() as f64;
        let sign = [1.0, -1.0][self.player(0)];
        (won, sign * self.luck.of(&self.hand, sign * won, &mut self.whims))
    }

    /// The table as one side may see it.
    pub fn view(&self, side: usize) -> (Middle, [Option<Place>; 2]) {
        let places = [0, 1].map(|each| Place::of(&self.hand, self.seat(each), each == side));
        (Middle::of(&self.hand, Some(self.seat(side))), places)
    }

    fn make(&mut self, order: Order, is_auto: bool, news: &mut News) -> Result<(), Forbidden> {
        let from = news.len();
        self.hand.play(order, is_auto, news)?;
        self.learn(&news[from..]);
        Ok(())
    }

    fn learn(&mut self, news: &[(Audience, Event)]) {
        let public = news.iter().filter(|(audience, _)| *audience == Audience::Everyone);
        public.for_each(|(_, event)| self.habits.hear(event));
    }

    fn seat(&self, side: usize) -> Seat {
        self.players[side].0.seat
    }

    /// Where a side comes in the order of the deal.
    fn player(&self, side: usize) -> usize {
        usize::from(self.hand.opening.order[0].seat != self.seat(side))
    }
}

fn deal(
    rules: &Rules,
    players: &[(Who, Chips)],
    rotation: &mut Rotation,
    cards: &mut HashWords,
    news: &mut News,
) -> Hand {
    let opening = rotation.open(rules, players, Duration::ZERO);
    news.push((Audience::Everyone, Event::Opening(opening.clone().into())));
    Hand::deal(opening, Deck::shuffled(cards), news)
}
