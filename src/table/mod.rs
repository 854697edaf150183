//! A table as a pure state machine: an [`Input`] and the time go in, [`Event`]s come out.
//!
//! It knows seats, readiness, clocks and scores, and leaves the cards to `game`. Each file that
//! adds methods to [`Table`] has one of those jobs.

mod betting;
mod clock;
mod event;
mod input;
mod player;
mod refusal;
mod rounds;
mod seating;
mod settings;
mod shoes;
mod turns;
mod view;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Instant;

pub use event::{
    Addressed, Departure, Event, Invitation, Joined, Lineup, Notice, Score, Scores, Turn,
};
pub use input::{Action, Arrival, Input, Purse};
use player::Player;
pub use player::{PlayerId, TurnId, Who};
pub use refusal::{Refusal, series};
pub use rounds::Choice;
use rounds::Deal;
pub use seating::HOLD;
pub use settings::{RoomConfig, Settings, Wish};
pub use shoes::Proof;
use shoes::Shoes;
pub use view::{Question, SeatView, View};

use crate::cards::{Card, Seeds};
use crate::game::Seat;

/// As many events as a lone player's deal causes.
const USUAL_EVENTS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    venue: Arc<RoomConfig>,
    /// In seat order. Whoever has gone stays listed until their hands are settled.
    players: Vec<Player>,
    /// Until when each seat is offered last, in case its dropped player comes back.
    kept: [Option<Instant>; Seat::MOST as usize],
    shoes: Shoes,
    deal: Option<Deal>,
    rounds: u64,
    last_turn: TurnId,
    /// The table no longer waits for its `players` option.
    started: bool,
    /// When the deal stops waiting for those who are not ready.
    deal_at: Option<Instant>,
    closing: bool,
    /// What the input in hand has caused so far. Empty between inputs.
    events: Vec<Addressed>,
}

impl Table {
    /// An empty table, with `stack` on top of its first shoe.
    pub fn new(venue: Arc<RoomConfig>, seeds: Seeds, stack: Vec<Card>) -> Self {
        Self {
            shoes: Shoes::new(venue.settings.rules.decks(), seeds, stack),
            venue,
            players: Vec::new(),
            kept: Default::default(),
            deal: None,
            rounds: 0,
            last_turn: TurnId::default(),
            started: false,
            deal_at: None,
            closing: false,
            events: Vec::new(),
        }
    }

    /// Carries out one input and all that follows from it. A refused input changes nothing.
    ///
    /// When a round's last card has been played, the table rests until [`Input::Settle`], so that
    /// its caller can store the round before the scores change.
    pub fn apply(&mut self, input: Input, now: Instant) -> Result<Vec<Addressed>, Refusal> {
        let actor = input.actor();
        self.events.reserve(USUAL_EVENTS);
        match input {
            Input::Sit(arrival) => self.sit(arrival, now)?,
            Input::Act(id, action) => self.act(id, action, now)?,
            Input::Drop(id) => self.drop_out(id, now),
            Input::EndHolds => self.end_holds(),
            Input::Tick => self.tick(now),
            Input::Step => self.step(),
            Input::Settle { counted } => self.settle(counted),
            Input::Close => self.closing = true,
            Input::Retire => self.retire(),
        }
        self.advance(now);
        if let Some(id) = actor {
            self.explain_wait(id);
        }
        Ok(std::mem::take(&mut self.events))
    }

    fn act(&mut self, id: PlayerId, action: Action, now: Instant) -> Result<(), Refusal> {
        let index = self.must_be_seated(id)?;
        match action {
            Action::Move(action, turn) => self.choose(index, action, turn)?,
            Action::Auto => self.switch_to_auto(index)?,
            Action::Again => self.again(index)?,
            Action::Bet(amount) => self.bet(index, amount)?,
            Action::Deal => self.stop_waiting(index)?,
            Action::Rebuy => self.rebuy(index)?,
            Action::Cut(word) => {
                self.players[index].cut = Some(word.clone());
                self.tell(id, Event::CutTaken { word, next: self.shoes.next() });
            }
            Action::SeatHouse => self.seat_house(now)?,
            Action::DismissHouse => self.dismiss_house()?,
            Action::Leave => self.unseat(index, Departure::Left),
        }
        if let Some(index) = self.seated(id) {
            self.players[index].active_at = now;
        }
        Ok(())
    }

    /// Does everything that needs nobody's say, until the table has to wait.
    fn advance(&mut self, now: Instant) {
        self.dismiss_house_if_alone();
        if self.deal.is_none() && self.is_time_to_deal(now) {
            self.start_round();
        }
        self.play_for_the_absent();
        self.run_clocks(now);
        self.prompt(now);
    }

    /// Where in `players` the player is, if they hold a seat.
    fn seated(&self, id: PlayerId) -> Option<usize> {
        self.players.iter().position(|player| player.who.id == id && player.is_here())
    }

    fn must_be_seated(&self, id: PlayerId) -> Result<usize, Refusal> {
        self.seated(id).ok_or_else(|| Refusal::NotSeated(self.venue.name.clone()))
    }

    /// The seated, connected players who are not the house's.
    fn people(&self) -> impl Iterator<Item = &Player> + Clone {
        self.players.iter().filter(|player| player.is_person_here())
    }

    fn announce(&mut self, event: Event) {
        self.events.push(Addressed { to: None, event });
    }

    fn tell(&mut self, id: PlayerId, event: Event) {
        self.events.push(Addressed { to: Some(id), event });
    }
}
