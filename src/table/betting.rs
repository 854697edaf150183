//! Getting ready for the next round, with or without a bet.

use super::{Bank, Context, Player, Table, Task};
use crate::engine::page::{counted, seconds, series};
use crate::engine::{Chips, PlayerId};
use crate::protocol::{Invitation, Message, NoticeCode, Refusal, Stake};

impl Table {
    /// Whoever sits down is ready, unless there is a bet to place or a hand to finish first.
    pub(super) fn welcome(&mut self, index: usize, cx: &mut Context<'_>) {
        if self.format.bets.is_none() && !self.is_playing(&self.players[index]) {
            self.players[index].get_ready(Chips::ZERO);
        } else {
            self.repeat_question(self.players[index].who.id, cx);
        }
    }

    pub(super) fn again(&mut self, index: usize, cx: &mut Context<'_>) -> Result<(), Refusal> {
        let player = &self.players[index];
        match &self.format.bets {
            _ if self.is_playing(player) => return Err(Refusal::StillPlaying),
            _ if player.ready.is_some() => {}
            Some(_) => self.bet(index, player.last_bet.map_or(Stake::Least, Stake::Exactly), cx)?,
            None => self.players[index].get_ready(Chips::ZERO),
        }
        // Alone at a duel, asking again is asking for the dealer.
        self.started |= self.format.is_duel && self.active_people().count() == 1;
        Ok(())
    }

    pub(super) fn bet(
        &mut self,
        index: usize,
        stake: Stake,
        cx: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let player = &self.players[index];
        let bets = self.format.bets.as_ref().ok_or(Refusal::NoBetting)?;
        let (min, max) = (*bets.start(), *bets.end());
        let spare = self.spare(player, cx.bank);
        let amount = stake.amount(spare, bets).ok_or(Refusal::BadBet { min, max })?;
        if self.is_playing(player) {
            return Err(Refusal::StillPlaying);
        }
        if amount > spare {
            return Err(if spare < min { Refusal::Broke } else { Refusal::TooFewChips(spare) });
        }
        if player.ready != Some(amount) {
            cx.announce(Message::Bet { who: player.who.clone(), amount });
        }
        self.players[index].last_bet = Some(amount);
        self.players[index].get_ready(amount);
        Ok(())
    }

    pub(super) fn unbet(&mut self, index: usize, cx: &mut Context<'_>) -> Result<(), Refusal> {
        self.format.bets.as_ref().ok_or(Refusal::NoBetting)?;
        if self.is_playing(&self.players[index]) {
            return Err(Refusal::StillPlaying);
        }
        let player = &mut self.players[index];
        player.ready.take().ok_or(Refusal::NoBet)?;
        cx.announce(Message::Unbet { who: player.who.clone() });
        self.repeat_question(self.players[index].who.id, cx);
        Ok(())
    }

    /// Takes back a bet that the player can no longer afford.
    pub(super) fn check_bet(&mut self, id: PlayerId, cx: &mut Context<'_>) {
        if let Some(index) = self
            .seated(id)
            .filter(|&index| self.stake(&self.players[index]) > cx.bank.available(id))
        {
            let _ = self.unbet(index, cx);
        }
    }

    pub(super) fn stop_waiting(
        &mut self,
        index: usize,
        cx: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        if self.is_playing(&self.players[index]) {
            return Err(Refusal::StillPlaying);
        }
        (self.started, self.is_hurried) = (true, true);
        self.welcome(index, cx);
        Ok(())
    }

    pub(super) fn rebuy(&self, id: PlayerId, bank: &dyn Bank) -> Result<Task, Refusal> {
        let player = &self.players[self.must_be_seated(id)?];
        let min = *self.format.bets.as_ref().ok_or(Refusal::NoBetting)?.start();
        let chips = bank.standing(id).chips;
        if chips >= min || bank.available(id) < chips || self.stake(player) > Chips::ZERO {
            return Err(Refusal::NoRebuy(min));
        }
        self.may_rebuy(id, bank).then_some(Task::Rebuy(id)).ok_or(Refusal::NoMoreRebuys)
    }

    fn may_rebuy(&self, id: PlayerId, bank: &dyn Bank) -> bool {
        self.config.settings.rebuys.is_none_or(|most| bank.standing(id).rebuys < most)
    }

    pub(super) fn rebought(&mut self, index: usize, cx: &mut Context<'_>) {
        let player = &mut self.players[index];

        player.active_at = cx.now;
        cx.announce(Message::Rebuy {
            who: player.who.clone(),
            chips: cx.bank.standing(player.who.id).chips,
        });
        self.repeat_question(self.players[index].who.id, cx);
    }

    pub(super) fn report_stakes(&self, bank: &mut dyn Bank) {
        for player in self.players.iter().filter(|player| !player.who.is_house()) {
            bank.set_stake(player.who.id, Some(self.stake(player)));
        }
    }

    /// All that the player has put on this table, for this round and the next.
    pub(super) fn stake(&self, player: &Player) -> Chips {
        self.in_round(player) + player.ready.unwrap_or_default()
    }

    fn in_round(&self, player: &Player) -> Chips {
        self.round_of(player).map_or(Chips::ZERO, |round| round.stake(player.who.seat))
    }

    /// What the player could still stake. Winnings count once the round has ended.
    pub(super) fn spare(&self, player: &Player, bank: &dyn Bank) -> Chips {
        match self.format.bets {
            Some(_) => bank.available(player.who.id).saturating_sub(self.in_round(player)),
            None => Chips::ZERO,
        }
    }

    /// Whether the player has decisions left in the round.
    pub(super) fn is_playing(&self, player: &Player) -> bool {
        self.round_of(player).is_some_and(|round| !round.is_done_with(player.who.seat))
    }

    /// Whether the player is seated, but neither playing nor ready.
    pub(super) fn is_invited(&self, player: &Player) -> bool {
        player.ready.is_none() && !player.is_dealt_in() && !player.is_on_break() && !self.closing
    }

    /// Tells `id` what the table is asking of them, if anything.
    pub fn repeat_question(&self, id: PlayerId, cx: &mut Context<'_>) {
        let Some(player) = self.seated(id).map(|index| &self.players[index]) else { return };
        if let Some(turn) = self.open_turn(player, cx) {
            cx.tell(id, Message::Turn(turn));
        } else if self.is_invited(player) {
            cx.tell(id, Message::Invitation(self.invitation(player, cx.bank)));
        }
    }

    pub(super) fn invitation(&self, player: &Player, bank: &dyn Bank) -> Invitation {
        let (bets, chips) = (self.format.bets.clone(), self.spare(player, bank));
        let may_rebuy = self.may_rebuy(player.who.id, bank);
        Invitation { again: player.asked, bets, chips, may_rebuy, last_bet: player.last_bet }
    }

    /// What to type to be dealt in.
    pub(super) fn ready_command(&self) -> &'static str {
        if self.format.bets.is_some() { "BET and an amount" } else { "AGAIN" }
    }

    /// Tells a player who is ready why there are no cards yet.
    pub(super) fn explain_wait(&self, id: PlayerId, cx: &mut Context<'_>) {
        if self.closing || self.seated(id).is_none_or(|index| self.players[index].ready.is_none()) {
            return;
        }
        let sentence = match self.players_lacking() {
            _ if self.paused => {
                "The table is paused. You will be dealt in when it goes on.".to_owned()
            }
            _ if self.deal.is_some() => {
                let turn =
                    self.awaited().map(|name| format!(" ({name}'s turn)")).unwrap_or_default();
                format!("A round is in play{turn}. You will be dealt into the next one.")
            }
            0 if let Some(missed) = self.missed_company(cx.bank) => format!(
                "Waiting for {}, for {} at most. Type DEAL to play without them.",
                missed.who.name,
                seconds(self.long_wait())
            ),
            0 => {
                let slow = self.active_people().filter(|p| p.ready.is_none()).map(|p| &p.who.name);
                let wait = seconds(self.wait_time());
                format!("Waiting for {}, for {wait} at most.", series(slow, "and"))
            }
            _ if self.format.is_duel => {
                "Waiting for an opponent. Type DEAL to play the dealer instead.".to_owned()
            }
            more => {
                let more = counted(more, "more player", "more players");
                format!("Waiting for {more}. Type DEAL to start now.")
            }
        };
        cx.tell(id, NoticeCode::Waiting.saying(sentence));
    }
}
