//! What passes between a table and a round of any game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Chips, Lineup, MoveName, Net, Seat, keywords};
use crate::cards::Card;

/// What a round that is dealt from a shoe needs: cards, and a way to tell everyone of its events.
pub trait Dealer<E> {
    /// The next card. `face_down` is set while a card is hidden, and for that card itself.
    fn draw(&mut self, face_down: bool) -> Card;

    fn shuffle(&mut self, cards: &mut [Card]);

    /// The event is made on demand, so that a simulation, which tells nobody, pays nothing for it.
    fn announce(&mut self, event: impl FnOnce(&Lineup) -> E);

    /// Whether the move in hand is the table's, made for a player who made none.
    fn is_auto(&self) -> bool {
        false
    }
}

/// A seat that is dealt in. The bet is zero in a game without chips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub seat: Seat,
    pub bet: Chips,
}

/// What a round starts from. Both lists are in the order of the lineup.
pub struct Start<'a> {
    pub entrants: &'a [Entrant],
    /// All the chips that each has.
    pub stacks: &'a [Chips],
    /// The time since the last deal, less any in which the table stood still.
    pub elapsed: Duration,
}

/// What a player is asked. `P` is the game's position.
#[derive(Clone, Debug, PartialEq)]
pub struct Prompt<P> {
    /// Which of the player's hands it is, from 1, and of how many.
    pub hand: (u8, u8),
    pub bet: Chips,
    pub position: P,
    pub moves: Vec<MoveName>,
    /// The move that is made for a player who makes none, and its place in "you will ...".
    pub fallback: (MoveName, &'static str),
    /// The move that `YES` makes, if this is an offer. `NO` then makes the fallback.
    pub offer: Option<MoveName>,
}

impl<P> Prompt<P> {
    /// For a game with one hand to a seat, and no chips.
    pub fn only_hand(
        position: P,
        moves: Vec<MoveName>,
        fallback: (MoveName, &'static str),
    ) -> Self {
        Self { hand: (1, 1), bet: Chips::ZERO, position, moves, fallback, offer: None }
    }

    pub fn map<Q>(self, change: impl FnOnce(P) -> Q) -> Prompt<Q> {
        let Self { hand, bet, position, moves, fallback, offer } = self;
        Prompt { hand, bet, position: change(position), moves, fallback, offer }
    }
}

keywords! {
    pub enum Outcome {
        Win = "win",
        Lose = "lose",
        Push = "push",
    }
}

/// What one seat got out of a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoundResult {
    pub wins: u8,
    pub losses: u8,
    pub pushes: u8,
    pub net: Net,
    /// A win that the opponent gave away before the game had got going. No ranking counts it.
    pub is_walkover: bool,
}

impl RoundResult {
    /// This result with one more hand.
    pub fn and(mut self, outcome: Outcome, net: Net) -> Self {
        match outcome {
            Outcome::Win => self.wins += 1,
            Outcome::Lose => self.losses += 1,
            Outcome::Push => self.pushes += 1,
        }
        Self { net: self.net + net, ..self }
    }
}

impl From<Outcome> for RoundResult {
    fn from(outcome: Outcome) -> Self {
        Self::default().and(outcome, Net::ZERO)
    }
}

/// A finished hand, as `HISTORY` tells it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastHand {
    pub outcome: Outcome,
    pub cards: Vec<Card>,
}
