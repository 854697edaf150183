//! Asking for moves, taking them, and making them for those who are not there to.

use super::player::{Clock, OpenTurn, Part, Presence};
use super::rounds::Choice;
use super::{Bank, Context, Player, Table};
use crate::engine::{Forbidden, HandRef, MoveName, Name, PlayerId, Prompt, Seconds, Turn, TurnId};
use crate::games::{Position, Round};
use crate::protocol::{Message, NoticeCode, Refusal};

impl Table {
    /// A player's own move.
    pub(super) fn choose(
        &mut self,
        index: usize,
        action: MoveName,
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
        self.play(index, prompt, action, false, cx)?;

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
        action: MoveName,
        auto: bool,
        cx: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let player = &self.players[index];
        let (seat, spare) = (player.who.seat, self.spare(player, cx.bank));
        match self.with_round(auto, cx, |round, dealer| round.play(seat, action, spare, dealer)) {
            Err(Forbidden::Illegal) => return Err(Refusal::IllegalMove { action, legal: moves }),
            Err(Forbidden::Unaffordable) => {
                return Err(Refusal::CannotAfford { action, legal: moves });
            }
            Ok(()) => self.players[index].turn = None,
        }
        if let Some(deal) = self.deal.as_mut().filter(|_| self.format.has_choices) {
            deal.choices.reserve_exact(1);
            deal.choices.push(Choice { seat, position, moves, action });
        }
        Ok(())
    }

    /// Opens a turn for each player that the round waits on, and closes any other.
    pub(super) fn open_turns(&mut self, cx: &mut Context<'_>) {
        for index in 0..self.players.len() {
            let player = &self.players[index];
            if !self.waits_on(player) {
                self.players[index].turn = None;
            } else if player.turn.is_none() && !player.is_on_auto() {
                let (seat, allowed) = (player.who.seat, self.time_for(player));
                let clock = allowed.map(|time| Clock::start(time, cx.now));
                self.last_turn.0 += 1;
                self.players[index].turn = Some(OpenTurn { id: self.last_turn, clock });
                let is_handover = self.deal.as_mut().is_some_and(|deal| {
                    deal.prompted.replace(seat) != Some(seat) && deal.lineup.0.len() > 1
                });
                if let Some(turn) = self.open_turn(&self.players[index], cx) {
                    cx.narrate(Message::Turn(Turn { is_handover, ..turn }));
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

    /// The round in play, if the player is in it.
    pub(super) fn round_of(&self, player: &Player) -> Option<&Round> {
        self.deal.as_ref().filter(|_| player.is_dealt_in()).map(|deal| &deal.round)
    }

    pub(super) fn waits_on(&self, player: &Player) -> bool {
        self.round_of(player).is_some_and(|round| round.waits_on(player.who.seat))
    }

    /// What the round asks of this player, if it waits on them.
    pub(super) fn prompt_for(&self, player: &Player, bank: &dyn Bank) -> Option<Prompt<Position>> {
        let round = self.round_of(player).filter(|round| round.waits_on(player.who.seat))?;
        round.prompt(player.who.seat, self.spare(player, bank))
    }

    /// The prompt that `id` has to answer, or why they have none.
    pub fn check_turn(&self, id: PlayerId, bank: &dyn Bank) -> Result<Prompt<Position>, Refusal> {
        let player = &self.players[self.must_be_seated(id)?];
        self.prompt_for(player, bank).ok_or_else(|| match self.awaited() {
            Some(other) if self.format.is_duel && player.is_dealt_in() => {
                Refusal::AlreadyMoved(self.format.phrases.moved, other.clone())
            }
            Some(other) => Refusal::OthersTurn(other.clone()),
            None if player.ready.is_some() => Refusal::NotDealtYet,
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
            self.play(index, prompt, fallback, true, cx).expect("the fallback is always legal");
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
        match player.presence {
            Presence::Left => true,
            Presence::Dropped(hold) if player.is_on_auto() => {
                hold.is_given_up || self.active_people().next().is_some()
            }
            Presence::Dropped(hold) => hold.is_given_up,
            Presence::Here if player.who.is_house() => !self.format.has_choices,
            // With nobody to set the pace, the game goes by `Input::Step`.
            Presence::Here => {
                player.is_on_auto() && self.people().any(|p| p.is_dealt_in() && !p.is_on_auto())
            }
        }
    }

    pub(super) fn switch_to_auto(
        &mut self,
        index: usize,
        cx: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let allowed = !self.format.has_choices && self.is_playing(&self.players[index]);
        let player = &mut self.players[index];
        match &mut player.part {
            Part::DealtIn { auto, .. } if allowed => *auto = true,
            _ => return Err(Refusal::NoAuto),
        }
        player.turn = None;
        let moved = self.format.phrases.moved;
        let sentence = format!("Your cards are {moved} for you until this game ends.");
        cx.tell(player.who.id, NoticeCode::Auto.saying(sentence));
        Ok(())
    }

    pub(super) fn switch_off_auto(
        &mut self,
        index: usize,
        cx: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let allowed = !self.format.has_choices && self.is_playing(&self.players[index]);
        let player = &mut self.players[index];
        match &mut player.part {
            Part::DealtIn { auto, lapses, .. } if allowed && !player.kicked => {
                (*auto, *lapses) = (false, 0)
            }
            _ => return Err(Refusal::NoAuto),
        }
        cx.tell(player.who.id, NoticeCode::Auto.saying("Your cards are your own to play again."));
        Ok(())
    }

    pub(super) fn step(&mut self, cx: &mut Context<'_>) {
        for index in 0..self.players.len() {
            if self.players[index].is_on_auto() && self.players[index].is_here() {
                self.play_for(index, cx);
            }
        }
    }
}
