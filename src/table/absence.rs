//! Seated players who are not playing: on a break, paused, missing rounds or on their way out.

use std::time::{Duration, Instant};

use super::player::Part;
use super::{Context, Table};
use crate::engine::PlayerId;
use crate::protocol::{Departure, Message, NoticeCode};

pub(super) const LONGEST_BREAK: Duration = Duration::from_secs(30 * 60);
const MOST_MISSED: u8 = 3;

impl Table {
    /// A hand in play is still theirs to finish. Asking again does not lengthen the break.
    pub(super) fn sit_out(&mut self, index: usize, cx: &mut Context<'_>) {
        let player = &mut self.players[index];
        (player.ready, player.asked, player.missed) = (None, false, 0);
        let message = Message::Sitout(player.who.clone());
        if player.is_on_break() {
            return cx.tell(player.who.id, message);
        }
        player.break_ends = Some(cx.now + LONGEST_BREAK);
        // With the asking that ends the break.
        cx.noise += 1;
        cx.make_noise(message);
        if player.is_bound {
            let sentence =
                "In a tournament you are still dealt in: you post your blinds, and fold.";
            cx.tell(player.who.id, NoticeCode::SittingOut.saying(sentence));
        }
    }

    /// No break runs out in the middle of a hand, or while the whole table is paused.
    pub(super) fn next_break_end(&self) -> Option<(Instant, usize)> {
        let players = self.players.iter().enumerate().filter(|_| !self.paused);
        players
            .filter(|(_, p)| p.is_here() && !p.is_dealt_in() && !p.is_bound)
            .filter_map(|(i, p)| Some((p.break_ends?, i)))
            .min()
    }

    pub(super) fn end_breaks(&mut self, cx: &mut Context<'_>) {
        while let Some((_, index)) = self.next_break_end().filter(|&(end, _)| end <= cx.now) {
            self.unseat(index, Departure::Idle, cx);
        }
    }

    pub(super) fn pause(&mut self, paused: bool, now: Instant) {
        if std::mem::replace(&mut self.paused, paused) {
            self.players.iter_mut().for_each(|player| player.active_at = now);
        }
    }

    pub(super) fn excuse(&mut self, id: PlayerId) {
        if let Some(index) = self.seated(id) {
            self.players[index].chatted = true;
        }
    }

    pub(super) fn kick(&mut self, id: PlayerId, cx: &mut Context<'_>) {
        self.end_holds(|player| player.who.id == id, cx);
        if let Some(index) = self.seated(id) {
            self.players[index].kicked = true;
            self.hurry(index, cx);
        }
    }

    pub(super) fn unseat_the_kicked(&mut self, cx: &mut Context<'_>) {
        while let Some(index) =
            self.players.iter().position(|p| p.kicked && p.is_here() && !self.is_playing(p))
        {
            self.unseat(index, Departure::Kicked, cx);
        }
    }

    /// After a round: forgets those who have gone, and unseats those who keep missing rounds.
    pub(super) fn clear_seats(&mut self, cx: &mut Context<'_>) {
        self.rebind(cx.bank);
        for gone in self.players.extract_if(.., |player| !player.has_seat()) {
            cx.bank.set_stake(gone.who.id, None);
        }
        for player in &mut self.players {
            player.turn = None;
            let excused = std::mem::take(&mut player.chatted)
                || self.paused
                || player.is_on_break()
                || !player.is_here();
            match std::mem::take(&mut player.part) {
                Part::DealtIn { timed_out: false, .. } => player.missed = 0,
                _ if excused => {}
                Part::DealtIn { .. } => player.missed += 1,
                Part::SittingOut if player.ready.is_none() => player.missed += 1,
                Part::SittingOut | Part::Waiting => {}
            }
        }
        while let Some(index) = self.players.iter().position(|p| p.missed >= MOST_MISSED) {
            self.unseat(index, Departure::Missed, cx);
        }
    }
}
