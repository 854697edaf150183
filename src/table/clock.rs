//! The table's timers, reduced to one deadline.

use std::time::{Duration, Instant};

use super::player::{Part, Player};
use super::{Event, Notice, Table};

/// The warning comes this long before the end of a turn, or a third of a shorter turn.
const WARNING: Duration = Duration::from_secs(10);
/// After this many timed-out flips in a row, the rest of a duel is played on `AUTO`.
const MOST_LAPSES: u8 = 3;

impl Table {
    /// When the table next needs an [`super::Input::Tick`].
    pub fn deadline(&self) -> Option<Instant> {
        let turns = self.players.iter().filter_map(|player| self.alarm(player));
        turns.chain(self.deal_at).chain(self.hold_ends()).min()
    }

    /// When the player's turn is next due for its warning or its end.
    fn alarm(&self, player: &Player) -> Option<Instant> {
        let turn = player.turn?;
        let warning = (self.venue.settings.turn? / 3).min(WARNING);
        Some(if turn.warned { turn.deadline? } else { turn.deadline? - warning })
    }

    /// How long the player gets for a decision. Only another person is a reason to hurry.
    pub(super) fn time_for(&self, player: &Player) -> Option<Duration> {
        let hurried =
            !player.who.is_house() && self.people().any(|other| other.who.id != player.who.id);
        self.venue.settings.turn.filter(|_| hurried)
    }

    /// Starts or stops the clock of an open turn, as company comes or goes.
    pub(super) fn run_clocks(&mut self, now: Instant) {
        for index in 0..self.players.len() {
            let Some(mut turn) = self.players[index].turn else { continue };
            let time = self.time_for(&self.players[index]);
            if time.is_some() != turn.deadline.is_some() {
                (turn.deadline, turn.warned) = (time.map(|time| now + time), false);
                self.players[index].turn = Some(turn);
                if let Some(left) = time {
                    self.show_clock(index, left);
                }
            }
        }
    }

    fn show_clock(&mut self, index: usize, left: Duration) {
        let player = &self.players[index];
        if let Some(prompt) = self.prompt_for(player) {
            self.tell(
                player.who.id,
                Event::Notice(Notice::Clock { left, fallback: prompt.fallback() }),
            );
        }
    }

    pub(super) fn tick(&mut self, now: Instant) {
        if self.hold_ends().is_some_and(|end| end <= now) {
            self.end_holds();
        }
        for index in 0..self.players.len() {
            while let Some(alarm) = self.alarm(&self.players[index]).filter(|&alarm| alarm <= now) {
                match &mut self.players[index].turn {
                    Some(turn) if !turn.warned => {
                        turn.warned = true;
                        let left =
                            turn.deadline.map_or(Duration::ZERO, |deadline| deadline - alarm);
                        self.show_clock(index, left);
                    }
                    _ => self.time_out(index),
                }
            }
        }
    }

    fn time_out(&mut self, index: usize) {
        let duel = self.venue.settings.rules.is_duel();
        let player = &mut self.players[index];
        player.turn = None;
        if let Part::DealtIn { lapses, timed_out, auto } = &mut player.part {
            *lapses = lapses.saturating_add(1);
            *timed_out = true;
            *auto |= duel && *lapses >= MOST_LAPSES;
        }
        let (id, who, on_auto) = (player.who.id, player.who.clone(), player.is_on_auto());
        self.announce(Event::Notice(Notice::TimedOut { who }));
        if on_auto {
            self.tell(id, Event::Notice(Notice::OnAuto));
        }
        self.play_for(index);
    }
}
