//! The table's timers, reduced to one deadline.

use std::time::{Duration, Instant};

use super::holding::hold_end;
use super::player::{Clock, Part, Player, Presence};
use super::{Context, Table};
use crate::engine::page::seconds;
use crate::protocol::{Message, Notice, NoticeCode};

/// The warning comes this long before the end of a turn, or a third of a shorter turn.
const WARNING: Duration = Duration::from_secs(10);
/// The most that a kicked player gets for a decision, even at a table without a clock.
const KICKED_TURN: Duration = Duration::from_secs(30);
/// After this many timeouts in a row, the game is asked to hurry the player.
const MOST_LAPSES: u8 = 3;

impl Table {
    /// When the table next needs an [`super::Input::Tick`].
    pub fn deadline(&self) -> Option<Instant> {
        let turns = self.players.iter().filter_map(Self::alarm);

        let break_end = self.next_break_end().map(|(end, _)| end);
        turns.chain(self.deal_at).chain(self.next_hold_end()).chain(break_end).min()
    }

    /// When the clock that everyone can see runs out: a turn's, or the deal's.
    pub(super) fn running_clock(&self) -> Option<Instant> {
        self.players.iter().filter_map(Player::deadline).chain(self.deal_at).min()
    }

    /// When the player's turn is next due for its warning or its end.
    fn alarm(player: &Player) -> Option<Instant> {
        let Clock { allowed, deadline, warned } = player.clock()?;
        Some(if warned { deadline } else { deadline - (allowed / 3).min(WARNING) })
    }

    /// How long the player gets for a decision. Only another person is a reason to hurry.
    pub(super) fn time_for(&self, player: &Player) -> Option<Duration> {
        if player.kicked {
            return Some(self.turn_time().map_or(KICKED_TURN, |time| time.min(KICKED_TURN)));
        }
        let hurried = !player.who.is_house()
            && self.active_people().any(|other| other.who.id != player.who.id);
        self.turn_time().filter(|_| hurried)
    }

    /// Starts or stops the clock of an open turn, as company comes or goes.
    pub(super) fn run_clocks(&mut self, cx: &mut Context<'_>) {
        for index in 0..self.players.len() {
            if self.players[index].turn.is_none() {
                continue;
            }
            let time = self.time_for(&self.players[index]);
            if time != self.players[index].clock().map(|clock| clock.allowed)
                && let Some(turn) = &mut self.players[index].turn
            {
                turn.clock = time.map(|time| Clock::start(time, cx.now));
                if let Some(left) = time {
                    self.show_clock(index, left, cx);
                }
            }
        }
    }

    fn show_clock(&self, index: usize, left: Duration, cx: &mut Context<'_>) {
        let player = &self.players[index];
        let Some(prompt) = self.prompt_for(player, cx.bank) else { return };
        let (left, (_, fallback)) = (seconds(left), prompt.fallback);
        let sentence = format!("Others are waiting. In {left} you will {fallback} automatically.");
        cx.tell(player.who.id, NoticeCode::Clock.saying(sentence));
    }

    pub(super) fn tick(&mut self, cx: &mut Context<'_>) {
        let now = cx.now;
        self.end_breaks(cx);

        for index in 0..self.players.len() {
            while let Some(alarm) = Self::alarm(&self.players[index]).filter(|&alarm| alarm <= now)
            {
                match self.players[index].turn.as_mut().and_then(|turn| turn.clock.as_mut()) {
                    Some(clock) if !clock.warned => {
                        clock.warned = true;
                        let left = clock.deadline - alarm;
                        self.show_clock(index, left, cx);
                    }
                    _ => self.time_out(index, cx),
                }
            }
        }
        self.end_holds(|player| hold_end(player).is_some_and(|end| end <= now), cx);
    }

    fn time_out(&mut self, index: usize, cx: &mut Context<'_>) {
        let player = &mut self.players[index];
        player.turn = None;
        cx.lapsed.push(player.who.id);
        cx.narrate(Message::Notice(Notice {
            code: NoticeCode::Timeout,
            message: format!("Time is up for {}.", player.who.name),
            to_subject: Some((player.who.id, "Your time is up.")),
        }));
        if let Presence::Dropped(hold) = &mut player.presence {
            hold.is_given_up = true;
        }
        if let Part::DealtIn { lapses, timed_out, .. } = &mut player.part {
            (*lapses, *timed_out) = (lapses.saturating_add(1), true);
            if *lapses >= MOST_LAPSES {
                self.hurry(index, cx);
            }
        }
        self.play_for(index, cx);
    }
}
