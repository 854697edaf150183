//! Getting ready for the next round, and the other things that a player asks of the game.

use super::player::Part;
use super::{Bank, Context, Player, Table};
use crate::engine::page::{counted, seconds, series};
use crate::engine::{Asker, Chips, Entry, Invitation, Order, PlayerId, Readiness, Who};
use crate::protocol::{Message, NoticeCode, Refusal};

pub(super) const NO_COMPANY: &str =
    "Waiting for an opponent. INVITE shows how friends join, and BOT seats one.";

impl Table {
    /// Whoever sits down is ready, unless there are chips to find or a hand to finish first.
    pub(super) fn welcome(&mut self, index: usize, cx: &mut Context<'_>) {
        let player = &self.players[index];
        let is_able = self.format.entry != Entry::Staked && self.has_chips(player, cx.bank);
        if is_able && !self.is_playing(player) {
            self.players[index].get_ready(Chips::ZERO);
        } else {
            self.repeat_question(player.who.id, cx);
        }
    }

    pub(super) fn again(&mut self, index: usize, cx: &mut Context<'_>) -> Result<(), Refusal> {
        self.request(index, Order::AGAIN, cx)?;
        self.started |= self.format.entry == Entry::Awaited && self.active_people().count() == 1;
        Ok(())
    }

    pub(super) fn request(
        &mut self,
        index: usize,
        order: Order,
        cx: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let who = self.players[index].who.clone();
        let asker = self.asker(&self.players[index], &who, cx.bank);
        let readiness = self.with_game(false, cx, |game, host| game.request(order, &asker, host));
        let player = &mut self.players[index];
        match readiness.map_err(|why| Refusal::of_order(why, order.verb, Vec::new()))? {
            Readiness::Ready(pledge) => {
                cx.noise += usize::from(player.ready.is_some_and(|before| before != pledge));
                player.last_pledge = Some(pledge);
                player.get_ready(pledge);
            }
            Readiness::Unready => {
                // Itself, and the pledge that it makes room for.
                cx.noise += 2;
                player.ready = None;
                self.repeat_question(who.id, cx);
            }
            Readiness::AsBefore => {
                if let Part::DealtIn { lapses, .. } = &mut player.part {
                    *lapses = 0;
                }
            }
        }
        Ok(())
    }

    /// `who` is the player's, apart, so that the table can change while this is held.
    pub(super) fn asker<'a>(&self, player: &Player, who: &'a Who, bank: &dyn Bank) -> Asker<'a> {
        Asker {
            who,
            spare: self.spare(player, bank),
            may_rebuy: self.may_rebuy(who.id, bank),
            is_dealt_in: player.is_dealt_in(),
            is_playing: self.is_playing(player),
            is_asked: player.asked,
            pledge: player.ready,
            last_pledge: player.last_pledge,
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

    /// Whether the player has decisions left in the round.
    pub(super) fn is_playing(&self, player: &Player) -> bool {
        self.dealt_seat(player).is_some_and(|seat| !self.game.is_done_with(seat))
    }

    /// Tells `id` what the table is asking of them, if anything.
    pub fn repeat_question(&self, id: PlayerId, cx: &mut Context<'_>) {
        let Some(player) = self.seated(id).map(|index| &self.players[index]) else { return };
        if let Some(turn) = self.open_turn(player, cx) {
            cx.tell(id, Message::Turn(turn.into()));
        } else if let Some(invitation) = self.invitation(player, cx.bank) {
            cx.tell(id, Message::Invitation(invitation));
        } else if self.game.is_under_way() && !player.is_on_break() && self.lacks_company(cx.bank) {
            cx.tell(id, NoticeCode::Waiting.saying(NO_COMPANY));
        }
    }

    /// For a player who is seated, but neither playing nor ready.
    pub(super) fn invitation(&self, player: &Player, bank: &dyn Bank) -> Option<Invitation> {
        let has_answered = player.ready.is_some() || player.is_dealt_in() || player.is_on_break();
        match has_answered || self.closing {
            true => None,
            false if self.is_exam => Some(Invitation::plain(false)),
            false => self.game.invitation(&self.asker(player, &player.who, bank)),
        }
    }

    /// What to type to be dealt in.
    pub(super) fn ready_command(&self) -> &'static str {
        if self.is_exam { "AGAIN" } else { self.format.phrases.ready }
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
            _ if self.lacks_company(cx.bank) => NO_COMPANY.to_owned(),
            0 if let Some(missed) = self.missed_company(cx.bank) => format!(
                "Waiting for {}, for {} at most. Type DEAL to play without them.",
                missed.who.name,
                seconds(self.long_wait())
            ),
            0 => {
                let slow = self.unready(cx.bank).map(|player| &player.who.name);
                let wait = seconds(self.wait_time());
                format!("Waiting for {}, for {wait} at most.", series(slow, "and"))
            }
            _ if let Some(sentence) = self.format.phrases.lacking => sentence.to_owned(),
            more => {
                let more = counted(more, "more player", "more players");
                format!("Waiting for {more}. Type DEAL to start now.")
            }
        };
        cx.tell(id, NoticeCode::Waiting.saying(sentence));
    }
}
