//! What each input does, and all that then follows by itself.

use super::{Arrival, Context, Input, Table, Task};
use crate::engine::{Order, PlayerId};
use crate::protocol::{Action, Departure, Message, Refusal};

impl Table {
    /// Carries out one input and all that follows from it, and returns what the table then needs
    /// done. A refused input changes nothing.
    pub fn apply(&mut self, input: Input, cx: &mut Context<'_>) -> Result<Option<Task>, Refusal> {
        let getting_ready = match input {
            Input::Sit(Arrival { id, .. }) | Input::Act(id, Action::Ready(_) | Action::Deal) => {
                Some(id)
            }
            _ => None,
        };
        match input {
            Input::Act(id, Action::Rebuy) if !self.is_dealt_in(id) => {
                self.check_rebuy(self.must_be_seated(id)?, cx.bank)?;
                return Ok(Some(Task::Rebuy(id)));
            }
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
            Input::Rechip(id) => self.check_pledge(id, cx),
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
        Ok(self.next_task())
    }

    fn act(&mut self, id: PlayerId, action: Action, cx: &mut Context<'_>) -> Result<(), Refusal> {
        let index = self.must_be_seated(id)?;
        match action {
            Action::Move(order, turn) => self.choose(index, order, turn, cx)?,
            Action::Ready(Order::AGAIN) => self.again(index, cx)?,
            Action::Ready(order) | Action::Request(order) => self.request(index, order, cx)?,
            Action::SitOut => self.sit_out(index, cx),
            Action::Deal => self.stop_waiting(index, cx)?,
            Action::Cut(word) => {
                self.source.set_cut(self.players[index].who.seat, Some(word.clone()));
                cx.tell(id, Message::Cut { word, next: self.proof().next });
            }
            Action::SeatHouse => self.seat_house(cx)?,
            Action::DismissHouse => self.dismiss_house(cx)?,
            Action::Rebuy => self.rebuy_after_round(index, cx)?,
        }
        if let Some(index) = self.seated(id) {
            self.players[index].active_at = cx.now;
        }
        Ok(())
    }

    /// Does everything that needs nobody's say, until the table has to wait.
    fn advance(&mut self, cx: &mut Context<'_>) {
        self.rebind(cx.bank);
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

    fn next_task(&self) -> Option<Task> {
        if self.deal.is_some() && self.game.is_over() {
            return Some(Task::Settle);
        }
        let mut awaited = self.players.iter().filter(|p| p.is_here() && self.waits_on(p));
        awaited.find_map(|player| match player.who.is_house() {
            true => Some(Task::HouseMove(player.who.id)),
            false => self.plays_itself(player).then_some(Task::Step),
        })
    }
}
