//! Asking for moves, taking them, and making them for those who are not there to.

use super::player::{Clock, OpenTurn, Part, Presence};
use super::state::Choice;
use super::{Bank, Context, Player, Table};
use crate::engine::{
    Argument, Chips, HandRef, Name, Order, PlayerId, Prompt, Seat, Seconds, Turn, TurnId,
};
use crate::games::{Odds, Position};
use crate::protocol::{Message, NoticeCode, Refusal};

impl Table {
    /// A player's own move.
    pub(super) fn choose(
        &mut self,
        index: usize,
        order: Order,
        turn: Option<TurnId>,
        cx: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let open = |player: &Player| player.turn.as_ref().map(|turn| turn.id);
        let (id, own) = (self.players[index].who.id, open(&self.players[index]));
        let is_anothers = own.is_none() && self.players.iter().any(|other| open(other) == turn);
        if turn.is_some() && turn != own && !is_anothers {
            return Err(Refusal::StaleTurn);
        }
        let prompt = self.check_turn(id, cx.bank)?;
        let (_, fallback) = prompt.fallback;
        self.play(index, prompt, order, false, cx)?;

        if let Part::DealtIn { lapses, .. } = &mut self.players[index].part {
            *lapses = 0;
        }
        // Where players move at the same time, another's turn can be open already.
        if let Some(other) = self.players.iter().find(|other| other.turn.is_some()) {
            let sentence = format!("Waiting for {} to {fallback}.", other.who.name);
            cx.tell(id, NoticeCode::Waiting.saying(sentence));
        }
        Ok(())
    }

    /// Hands a move to the game, which announces all that follows from it.
    fn play(
        &mut self,
        index: usize,
        Prompt { position, moves, .. }: Prompt<Position>,
        order: Order,
        auto: bool,
        cx: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let player = &self.players[index];
        let (seat, spare) = (player.who.seat, self.spare(player, cx.bank));
        let played = self.with_game(auto, cx, |game, host| game.play(seat, order, spare, host));
        let action = played.map_err(|why| Refusal::of_order(why, order.verb, moves.clone()))?;
        self.players[index].turn = None;
        if let Some(deal) = self.deal.as_mut().filter(|_| moves.len() > 1) {
            deal.choices.push(Choice { seat, position, moves, action });
        }
        Ok(())
    }

    /// Opens a turn for each player that the round waits on, and closes any other.
    pub(super) fn open_turns(&mut self, cx: &mut Context<'_>) {
        for index in 0..self.players.len() {
            let player = &self.players[index];
            if !self.waits_on(player) || self.plays_itself(player) {
                self.players[index].turn = None;
            } else if player.turn.is_none() {
                let (seat, allowed) = (player.who.seat, self.time_for(player));
                let clock = allowed.map(|time| Clock::start(time, cx.now));
                self.last_turn.0 += 1;
                self.players[index].turn = Some(OpenTurn { id: self.last_turn, clock });
                let is_handover = self.deal.as_mut().is_some_and(|deal| {
                    deal.prompted.replace(seat) != Some(seat) && deal.lineup.0.len() > 1
                });
                if let Some(turn) = self.open_turn(&self.players[index], cx) {
                    cx.narrate(Message::Turn(Turn { is_handover, ..turn }.into()));
                }
            }
        }
    }

    /// The turn that the player has yet to answer.
    pub(super) fn open_turn(&self, player: &Player, cx: &Context<'_>) -> Option<Turn<Position>> {
        let (id, deadline) = (player.turn.as_ref()?.id, player.deadline());
        let Prompt { hand: (number, of), bet, position, moves, .. } =
            self.prompt_for(player, cx.bank)?;
        let seconds = deadline.map(|deadline| Seconds(deadline.saturating_duration_since(cx.now)));
        let hand = HandRef { who: player.who.clone(), number, of };
        Some(Turn { hand, id, position, moves, seconds, bet, is_handover: false })
    }

    /// The player's seat, if they are in the round in play.
    pub(super) fn dealt_seat(&self, player: &Player) -> Option<Seat> {
        (self.deal.is_some() && player.is_dealt_in()).then_some(player.who.seat)
    }

    pub(super) fn waits_on(&self, player: &Player) -> bool {
        self.dealt_seat(player).is_some_and(|seat| self.game.waits_on(seat))
    }

    pub(super) fn plays_itself(&self, player: &Player) -> bool {
        self.dealt_seat(player).is_some_and(|seat| self.game.plays_itself(seat))
    }

    /// What the round asks of this player, if it waits on them.
    pub(super) fn prompt_for(&self, player: &Player, bank: &dyn Bank) -> Option<Prompt<Position>> {
        self.waits_on(player)
            .then(|| self.game.prompt(player.who.seat, self.spare(player, bank)))?
    }

    /// The move of the house player that a [`super::Task::HouseMove`] names.
    pub fn house_move(&self, id: PlayerId, odds: Option<&Odds>, bank: &dyn Bank) -> Option<Order> {
        let player = &self.players[self.seated(id)?];
        self.game.house_move(player.who.seat, self.spare(player, bank), odds)
    }

    /// A person is shown no turn's id, so the number that they put after a move may be chips.
    pub fn as_a_person_means(&self, order: Order, turn: Option<TurnId>) -> (Order, Option<TurnId>) {
        let number =
            turn.filter(|&turn| turn != self.last_turn && self.game.means_chips(order.verb));
        match number.and_then(|turn| turn.0.try_into().ok()) {
            Some(chips) => {
                (Order { argument: Argument::Chips(Chips::whole(chips)), ..order }, None)
            }
            None => (order, turn),
        }
    }

    /// The prompt that `id` has to answer, or why they have none.
    pub fn check_turn(&self, id: PlayerId, bank: &dyn Bank) -> Result<Prompt<Position>, Refusal> {
        let player = &self.players[self.must_be_seated(id)?];
        self.prompt_for(player, bank).ok_or_else(|| match self.awaited() {
            Some(other)
                if let Some(moved) = self.format.phrases.moved
                    && player.is_dealt_in() =>
            {
                Refusal::AlreadyMoved(moved, other.clone())
            }
            Some(other) => Refusal::OthersTurn(other.clone()),
            None if player.ready.is_some() || self.game.is_under_way() && !player.is_on_break() => {
                Refusal::NotDealtYet
            }
            None => Refusal::NoRound(self.ready_command()),
        })
    }

    /// Whose move the round waits for.
    pub(super) fn awaited(&self) -> Option<&Name> {
        self.players.iter().find(|player| self.waits_on(player)).map(|player| &player.who.name)
    }

    /// Makes the move of a player who makes none, if the round waits on them.
    pub(super) fn play_for(&mut self, index: usize, cx: &mut Context<'_>) {
        if let Some(prompt) = self.prompt_for(&self.players[index], cx.bank) {
            let (fallback, _) = prompt.fallback;
            self.play(index, prompt, Order::plain(fallback), true, cx)
                .expect("the fallback is always legal");
        }
    }

    pub(super) fn play_for_the_absent(&mut self, cx: &mut Context<'_>) {
        while let Some(index) =
            self.players.iter().position(|p| self.is_skipped(p) && self.waits_on(p))
        {
            self.play_for(index, cx);
        }
    }

    /// Whether the table moves for this player at once instead of asking.
    fn is_skipped(&self, player: &Player) -> bool {
        let is_on_auto = self.plays_itself(player);
        match player.presence {
            Presence::Left | Presence::Away => true,
            _ if player.is_bound && player.is_on_break() => true,
            Presence::Dropped(hold) => {
                hold.is_given_up || is_on_auto && self.active_people().next().is_some()
            }
            // With no person to set the pace, the game goes by `Input::Step`.
            Presence::Here => {
                let sets_pace = |other: &Player| other.is_dealt_in() && !self.plays_itself(other);
                is_on_auto && (player.who.is_house() || self.people().any(sets_pace))
            }
        }
    }

    pub(super) fn hurry(&mut self, index: usize, cx: &mut Context<'_>) {
        let player = &self.players[index];
        let (seat, is_kicked) = (player.who.seat, player.kicked);
        if self.is_playing(player) {
            self.with_game(true, cx, |game, host| game.hurry(seat, is_kicked, host));
        }
    }

    pub(super) fn step(&mut self, cx: &mut Context<'_>) {
        for index in 0..self.players.len() {
            if self.plays_itself(&self.players[index]) && self.players[index].is_person_here() {
                self.play_for(index, cx);
            }
        }
    }
}
