//! One match. It is told the time, and does no I/O.

use std::sync::Arc;

use tokio::time::Instant;

use super::side::Side;
use crate::cards::Seed;
use crate::classroom::{Competitor, Margin, Winnings};
use crate::engine::{Audience, Chips, Net, Order, Score, TurnId};
use crate::games::league::{Duel, Event, News, Position, Rules};
use crate::protocol::{Code, Error, Refusal, RoomConfig};

/// After dealing so many hands that needed no bot's move, it lets the rest of the server run.
const HANDS_IN_A_ROW: u32 = 2;

/// What every match of a league is played under.
pub struct Conditions {
    pub room: Arc<RoomConfig>,
    pub rules: Rules,
    pub stack: Chips,
    pub hands: u32,
}

pub enum Progress {
    /// For a bot's move.
    Waiting,
    /// It has more to do at once.
    Busy,
    /// With the first side's margin.
    Over(Margin),
}

/// Something for one side or both to be told, with the number of its hand.
pub type Told = (u32, Happening);

#[derive(Clone)]
pub enum Happening {
    Event(Audience, Event),
    Turn {
        side: usize,
        id: TurnId,
        position: Position,
    },
    /// This side is out of time, or gone.
    Out(usize),
    HandEnd([(Score, Net); 2]),
}

pub struct Bout {
    pub conditions: Arc<Conditions>,
    pub sides: [Side; 2],
    pub duel: Duel,
    /// The number of the hand in play.
    pub hand: u32,
    /// The open turn, and when it was put.
    pub asked: Option<(TurnId, Instant)>,
    /// What has yet to be delivered.
    pub untold: Vec<Told>,
    /// The events of the hand in play, for a bot that comes back to it.
    pub story: News,
    winnings: Winnings,
}

impl Bout {
    pub fn new(conditions: Arc<Conditions>, sides: [Side; 2], seed: Seed) -> Self {
        let players = sides.each_ref().map(|side| (side.who.clone(), conditions.stack));
        let mut story = News::new();
        let duel = Duel::new(conditions.rules, players, seed, &mut story);
        let (asked, untold, winnings) = Default::default();
        let mut bout = Self { conditions, sides, duel, hand: 1, asked, untold, story, winnings };
        bout.pass_on(0);
        bout
    }

    /// Plays on as far as it can. `turns` numbers the turns of all matches, so that a late answer
    /// fits none in the next.
    pub fn advance(&mut self, now: Instant, is_gone: [bool; 2], turns: &mut TurnId) -> Progress {
        let last_in_a_row = self.hand + HANDS_IN_A_ROW;
        loop {
            let Some((side, position)) = self.duel.turn() else {
                if self.hand == self.conditions.hands {
                    return Progress::Over(self.winnings.margin());
                } else if self.hand == last_in_a_row {
                    return Progress::Busy;
                }
                self.hand += 1;
                self.story.clear();
                self.duel.deal(&mut self.story);
                self.pass_on(0);
                continue;
            };
            if is_gone[side] || self.is_overdue(side, now) {
                self.put_out(side);
            }
            let is_in = self.sides[side].out_since.is_none();
            if is_in && self.asked.is_none() {
                turns.0 += 1;
                self.asked = Some((*turns, now));
                self.untold.push((self.hand, Happening::Turn { side, id: *turns, position }));
            }
            let strategy = match self.sides[side].player {
                Competitor::House(strategy) => Some(strategy),
                Competitor::Entrant { .. } if is_in => return Progress::Waiting,
                Competitor::Entrant { .. } => None,
            };
            let from = self.story.len();
            self.duel.play_for(strategy, &mut self.story);
            self.pass_on(from);
        }
    }

    /// A bot's move. A refusal changes nothing, and its clock runs on.
    pub fn play(
        &mut self,
        side: usize,
        (order, turn): (Order, Option<TurnId>),
        now: Instant,
    ) -> Result<(), Error> {
        let is_own = self.duel.turn().is_some_and(|(actor, _)| actor == side);
        let open = self.asked.filter(|_| is_own && !self.is_overdue(side, now));
        let Some((_, since)) = open.filter(|&(id, _)| turn.is_none_or(|turn| turn == id)) else {
            return Err(no_such_turn(turn));
        };
        let from = self.story.len();
        self.duel.play(order, &mut self.story).map_err(|why| {
            let legal = self.duel.turn().map(|(_, position)| position.moves());
            Refusal::of_order(why, order.verb, legal.unwrap_or_default())
        })?;
        let side = &mut self.sides[side];
        (side.clock, side.has_moved) = (side.clock.saturating_sub(now - since), true);
        self.pass_on(from);
        Ok(())
    }

    pub fn put_out(&mut self, side: usize) {
        if self.sides[side].out_since.is_none() {
            self.sides[side].out_since = Some(self.hand);
            self.untold.push((self.hand, Happening::Out(side)));
        }
    }

    pub fn scores(&self) -> [(Score, Net); 2] {
        self.sides.each_ref().map(|side| (side.score, side.last_net))
    }

    fn is_overdue(&self, side: usize, now: Instant) -> bool {
        self.asked.is_some_and(|(_, since)| now - since > self.sides[side].allowance())
    }

    /// Takes in the story from this event on, which follows a deal or a move.
    fn pass_on(&mut self, from: usize) {
        self.asked = None;
        let news = self.story[from..].iter().cloned();
        self.untold.extend(news.map(|(to, event)| (self.hand, Happening::Event(to, event))));
        if !self.duel.is_hand_over() {
            return;
        }
        let (won, luck) = self.duel.winnings();
        self.winnings.add(won, luck);
        for (index, side) in self.sides.iter_mut().enumerate() {
            side.count(self.duel.result(index), self.duel.chips(index));
        }
        // The last hand's end is told only once the match is stored.
        if self.hand < self.conditions.hands {
            self.untold.push((self.hand, Happening::HandEnd(self.scores())));
        }
    }
}

pub fn no_such_turn(named: Option<TurnId>) -> Error {
    match named {
        Some(_) => Error::new(Code::StaleTurn, "that turn is not open. Wait for your next"),
        None => Error::new(Code::NotYourTurn, "you have no open turn. Wait for your next"),
    }
}
