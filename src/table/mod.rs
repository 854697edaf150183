//! A table as a pure state machine: an [`Input`] and the time go in, and messages come out.
//!
//! It knows seats, readiness and clocks, and leaves the cards to its game. Each file that
//! adds methods to [`Table`] has one of those jobs.

mod absence;
mod betting;
mod clock;
mod context;
mod holding;
mod pace;
mod player;
mod rounds;
mod scene;
mod seating;
mod shoes;
pub mod standings;
mod turns;
mod view;
mod wallet;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Instant;

pub use context::{Arrival, Bank, Context, Input, Task, To, Verdict};
pub use holding::HOLD;
pub use pace::{Pace, agreed};
use player::Player;
pub use rounds::Deal;
#[cfg(feature = "ssh")]
pub use scene::Cue;
pub use scene::Scene;
use shoes::Shoes;
pub use wallet::{TableId, Wallet};

use crate::cards::{Card, Seeds};
use crate::engine::{Format, PlayerId, TurnId};
use crate::protocol::{Action, Departure, Message, Refusal, RoomConfig};

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    config: Arc<RoomConfig>,
    format: Format,
    /// Set in a public room.
    host_pace: Option<Pace>,
    /// In seat order. Whoever has gone stays listed until their hands are settled.
    players: Vec<Player>,

    shoes: Shoes,
    deal: Option<Deal>,
    /// The round that was settled last, which a drawn table shows until the next deal.
    last_deal: Option<Box<Deal>>,
    rounds: u64,
    last_turn: TurnId,
    /// The table no longer waits for its `players` option.
    started: bool,
    /// When the deal stops waiting for those who are not ready.
    deal_at: Option<Instant>,
    /// Someone has typed `DEAL`, so nobody is worth more than the usual wait.
    is_hurried: bool,
    paused: bool,
    closing: bool,
}

impl Table {
    /// An empty table, with `stack` on top of its first shoe.
    pub fn new(config: Arc<RoomConfig>, seeds: Seeds, stack: Vec<Card>) -> Self {
        let format = config.settings.rules.format();
        Self {
            shoes: Shoes::new(format.decks, seeds, stack),
            config,
            format,
            host_pace: None,
            players: Vec::new(),

            deal: None,
            last_deal: None,
            rounds: 0,
            last_turn: TurnId::default(),
            started: false,
            deal_at: None,
            is_hurried: false,
            paused: false,
            closing: false,
        }
    }

    /// Goes on from an earlier table in the room, which had dealt so many rounds.
    pub fn carrying_on(self, rounds: u64, paused: bool) -> Self {
        Self { rounds, paused, ..self }
    }

    /// Makes it a public table, whose pace is the host's unless all who sit at it want another.
    pub fn public(self, host: Pace) -> Self {
        Self { host_pace: Some(host), ..self }
    }

    /// Carries out one input and all that follows from it, and returns what the table then needs
    /// done. A refused input changes nothing.
    pub fn apply(&mut self, input: Input, cx: &mut Context<'_>) -> Result<Option<Task>, Refusal> {
        let getting_ready = match input {
            Input::Sit(Arrival { id, .. })
            | Input::Act(id, Action::Again | Action::Bet(_) | Action::Deal) => Some(id),
            _ => None,
        };
        match input {
            Input::Act(id, Action::Rebuy) => return self.rebuy(id, cx.bank).map(Some),
            Input::Act(id, action) => self.act(id, action, cx)?,
            Input::Sit(arrival) => self.sit(arrival, cx)?,
            Input::Leave(id) => self.unseat(self.must_be_seated(id)?, Departure::Left, cx),
            Input::Drop(id) => self.drop_out(id, cx),
            Input::EndHolds => self.end_holds(|_| true, cx),
            Input::EndHold(id) => self.end_holds(|player| player.who.id == id, cx),
            Input::MakeWay => self.make_way(cx),
            Input::Tick => self.tick(cx),
            Input::Step => self.step(cx),
            Input::Settle(verdict) => {
                self.settle(verdict, cx);
                self.report_stakes(cx.bank);
                return Ok(None);
            }
            Input::Change(config) => {
                self.change(config, cx);
                return Ok(None);
            }
            Input::Level => self.level(),
            Input::Rechip(id) => self.check_bet(id, cx),
            Input::Rebought(id) => self.rebought(self.must_be_seated(id)?, cx),
            Input::Chatted(id) => self.excuse(id),
            Input::Kick(id) => self.kick(id, cx),
            Input::Pause(paused) => self.pause(paused, cx.now),
            Input::Close => self.closing = true,
            Input::Retire => self.retire(cx),
        }
        self.advance(cx);
        if let Some(id) = getting_ready {
            self.explain_wait(id, cx);
        }
        Ok(self.next_task(cx.bank))
    }

    fn act(&mut self, id: PlayerId, action: Action, cx: &mut Context<'_>) -> Result<(), Refusal> {
        let index = self.must_be_seated(id)?;
        match action {
            Action::Move(action, turn) => self.choose(index, action, turn, cx)?,
            Action::Auto => self.switch_to_auto(index, cx)?,
            Action::AutoOff => self.switch_off_auto(index, cx)?,
            Action::SitOut => self.sit_out(index, cx),
            Action::Again => self.again(index, cx)?,
            Action::Bet(stake) => self.bet(index, stake, cx)?,
            Action::Unbet => self.unbet(index, cx)?,
            Action::Deal => self.stop_waiting(index, cx)?,
            Action::Cut(word) => {
                self.players[index].cut = Some(Box::new(word.clone()));
                cx.tell(id, Message::Cut { word, next: self.shoes.next() });
            }
            Action::SeatHouse => self.seat_house(cx)?,
            Action::DismissHouse => self.dismiss_house(cx)?,
            Action::Rebuy => unreachable!("a rebuy goes by way of the bank"),
        }
        if let Some(index) = self.seated(id) {
            self.players[index].active_at = cx.now;
        }
        Ok(())
    }

    /// Does everything that needs nobody's say, until the table has to wait.
    fn advance(&mut self, cx: &mut Context<'_>) {
        self.unseat_the_kicked(cx);
        self.dismiss_house_if_alone(cx);
        if self.deal.is_none() && self.is_time_to_deal(cx) {
            self.start_round(cx);
        }
        self.play_for_the_absent(cx);
        self.unseat_the_kicked(cx);
        self.run_clocks(cx);
        self.open_turns(cx);
        self.report_stakes(cx.bank);
    }

    fn next_task(&self, bank: &dyn Bank) -> Option<Task> {
        if self.deal.as_ref()?.round.is_over() {
            return Some(Task::Settle);
        }
        self.players.iter().filter(|player| player.is_here()).find_map(|player| {
            if player.who.is_house() {
                Some(Task::HouseMove(player.who.id, Box::new(self.prompt_for(player, bank)?)))
            } else {
                (player.is_on_auto() && self.waits_on(player)).then_some(Task::Step)
            }
        })
    }

    /// Where in `players` the player is, if they hold a seat.
    fn seated(&self, id: PlayerId) -> Option<usize> {
        self.players.iter().position(|player| player.who.id == id && player.is_here())
    }

    fn must_be_seated(&self, id: PlayerId) -> Result<usize, Refusal> {
        self.seated(id).ok_or_else(|| Refusal::NotSeated(self.config.name.clone()))
    }

    /// The seated, connected players who are not the house's.
    fn people(&self) -> impl Iterator<Item = &Player> + Clone {
        self.players.iter().filter(|player| player.is_person_here())
    }

    /// The people whom the table waits for, and who may be waiting for it.
    fn active_people(&self) -> impl Iterator<Item = &Player> + Clone {
        self.people().filter(|player| !player.is_on_break() || player.is_dealt_in())
    }
}
