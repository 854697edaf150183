//! A strategy, with what it has to remember of the messages that it is sent.

use super::{Error, Result, Strategy};
use crate::cards::Card;
use crate::engine::Turn;
use crate::games::holdem::{self, Habits, Sight};
use crate::games::{Event, Odds, Position, Rules};
use crate::protocol::Message;

pub struct Mind {
    strategy: Strategy,
    rules: Option<Rules>,
    odds: Option<Odds>,
    /// Its own, in hold'em.
    cards: Option<[Card; 2]>,
    habits: Habits,
}

impl Mind {
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, rules: None, odds: None, cards: None, habits: Habits::default() }
    }

    pub fn rules(&self) -> Option<Rules> {
        self.rules
    }

    pub fn hear(&mut self, message: &Message) {
        if let Some(rules) = message.rules().filter(|&rules| self.rules != Some(rules)) {
            (self.rules, self.odds) =
                (Some(rules), self.strategy.needs_odds().then(|| rules.odds()));
        }
        match message {
            Message::Game(Event::Holdem(holdem::Event::Dealt { opened, .. })) => {
                self.cards = opened.cards.first_chunk().copied()
            }
            Message::Game(Event::Holdem(event)) => self.habits.hear(event),
            Message::Move(moved) => self.habits.note_move(moved),
            Message::RoundEnd { .. } => {
                self.cards = None;
                self.habits.end_hand();
            }
            _ => {}
        }
    }

    /// The command that plays its turn.
    pub fn answer(&self, turn: &Turn<Position>) -> Result<String> {
        if let Some(rules) = self.rules.filter(|&rules| !self.strategy.suits(rules)) {
            return Err(Error::WrongStrategy(rules.game()));
        }
        let action = match (&turn.position, self.cards, self.strategy.in_holdem()) {
            (Position::Holdem(position), Some(cards), Some(strategy)) => {
                let sight =
                    Sight { seat: turn.hand.who.seat, cards, turn: position, habits: &self.habits };
                Some(strategy.choose(sight, &mut rand::rng()).to_string())
            }
            _ => self.strategy.choose(turn, self.odds.as_ref()).map(|action| action.to_string()),
        };
        Ok(format!("{} {}", action.ok_or(Error::Protocol("a turn without moves"))?, turn.id.0))
    }
}
