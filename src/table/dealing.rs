//! When the next round is dealt, and to whom.

use std::time::{Duration, Instant};

use super::player::Part;
use super::readiness::NO_COMPANY;
use super::{Bank, Context, Deal, Player, Table};
use crate::engine::page::seconds;
use crate::engine::{Economy, Entrant, Entry, Lineup, Order, Start};
use crate::protocol::NoticeCode;

/// The least wait before a round in which no person will be asked anything.
const UNATTENDED_WAIT: Duration = Duration::from_secs(1);

impl Table {
    /// How many more ready players the first deal waits for.
    pub(super) fn players_lacking(&self) -> usize {
        if self.started || self.game.is_under_way() {
            return 0;
        }
        let here = self.players.iter().filter(|player| player.is_here());
        let ready = here.filter(|p| p.ready.is_some() || p.who.is_house()).count();
        usize::from(self.config.settings.players).saturating_sub(ready)
    }

    /// Whether a deal now would include the player.
    fn is_entrant(&self, player: &Player, bank: &dyn Bank) -> bool {
        let is_house = player.who.is_house();
        if self.format.entry != Entry::Unasked {
            return player.is_here() && (player.ready.is_some() || is_house);
        }
        let is_able = self.has_chips(player, bank) || is_house && self.tops_house_up();
        let is_willing = player.is_here() && !player.is_on_break();
        player.is_bound || is_able && is_willing && self.game.admits_newcomers()
    }

    fn tops_house_up(&self) -> bool {
        self.format.economy != Economy::Knockout
    }

    /// Between rounds: whether too few could be dealt in, however long the table waited.
    pub(super) fn lacks_company(&self, bank: &dyn Bank) -> bool {
        let entrants = self.players.iter().filter(|player| self.is_entrant(player, bank));
        self.deal.is_none() && self.format.fewest > 1 && entrants.count() < self.format.fewest
    }

    /// Those whom the deal waits for.
    pub(super) fn unready(&self, bank: &dyn Bank) -> impl Iterator<Item = &Player> {
        let could_play =
            move |p: &Player| self.format.entry != Entry::Unasked || self.is_entrant(p, bank);
        self.active_people().filter(move |player| player.ready.is_none() && could_play(player))
    }

    /// Someone who is worth a long wait: an awaited opponent, or whoever opened a match and was
    /// cut off before anyone came.
    pub(super) fn missed_company(&self, bank: &dyn Bank) -> Option<&Player> {
        let is_awaited = self.format.entry == Entry::Awaited;
        let is_new_match = self.config.settings.is_match() && bank.played() == 0;
        let people = self.players.iter().filter(|p| !p.who.is_house() && !p.is_on_break());
        people.filter(|_| !self.is_hurried).find(|player| match player.hold() {
            Some(hold) => is_awaited || is_new_match && hold.was_alone,
            None => is_awaited && player.ready.is_none(),
        })
    }

    /// Decides between rounds, and starts or stops the wait for those who are not ready.
    pub(super) fn is_time_to_deal(&mut self, cx: &mut Context<'_>) -> bool {
        let (lacks_players, lacks_company) =
            (self.players_lacking() > 0, self.lacks_company(cx.bank));
        let is_held = self.closing || self.paused || lacks_players && self.insists_on_players();
        let is_asked_for = self.people().any(|player| player.ready.is_some());
        let goes_on = self.game.is_under_way() && self.active_people().next().is_some();
        if is_held || lacks_company || !is_asked_for && !goes_on {
            self.stop_stopwatch(cx.now);
            if self.deal_at.take().is_some() && lacks_company {
                self.active_people()
                    .for_each(|p| cx.tell(p.who.id, NoticeCode::Waiting.saying(NO_COMPANY)));
            }
            return false;
        }
        let misses_someone = self.missed_company(cx.bank).is_some();
        let wait = self.wait_time().max(match misses_someone {
            true => self.long_wait(),
            false if self.active_people().any(|p| self.is_entrant(p, cx.bank)) => Duration::ZERO,
            false => UNATTENDED_WAIT,
        });
        let deal_at = self.deal_at.into_iter().fold(cx.now + wait, Ord::min);
        let is_everyone_ready = is_asked_for && self.unready(cx.bank).next().is_none();
        if (!lacks_players && !misses_someone && is_everyone_ready) || deal_at <= cx.now {
            return true;
        }
        if self.deal_at.replace(deal_at).is_none() {
            self.count_down(wait, cx);
        }
        false
    }

    fn count_down(&self, wait: Duration, cx: &mut Context<'_>) {
        let (wait, ready, round) = (seconds(wait), self.ready_command(), self.format.phrases.round);
        let sentence = match self.format.entry {
            Entry::Unasked => {
                format!("The next {round} is in {wait}. If all type {ready}, it comes at once.")
            }
            _ => format!("The next round is dealt in {wait}. Type {ready} to be in it."),
        };
        for player in self.active_people().filter(|player| player.ready.is_none()) {
            cx.tell(player.who.id, NoticeCode::NextRound.saying(&sentence));
        }
    }

    fn stop_stopwatch(&mut self, now: Instant) {
        self.elapsed += self.running_since.take().map_or(Duration::ZERO, |since| now - since);
    }

    pub(super) fn start_round(&mut self, cx: &mut Context<'_>) {
        (self.started, self.is_hurried, self.deal_at) = (true, false, None);
        self.rounds += 1;
        self.ready_the_house(cx);
        let (ready, is_unasked) = (self.ready_command(), self.format.entry == Entry::Unasked);

        let (mut entrants, mut stacks, mut lineup) = (Vec::new(), Vec::new(), Lineup::default());
        for index in 0..self.players.len() {
            let is_entrant = self.is_entrant(&self.players[index], cx.bank);
            let player = &mut self.players[index];
            let pledge = player.ready.take_if(|_| is_entrant || is_unasked);
            player.net = None;
            player.part = if is_entrant {
                player.is_bound = self.format.economy == Economy::Knockout;
                entrants.push(Entrant { seat: player.who.seat, bet: pledge.unwrap_or_default() });
                stacks.push(cx.bank.available(player.who.id));
                lineup.0.push(player.who.clone());
                Part::DealtIn { lapses: 0, timed_out: false }
            } else if !player.is_here() || player.is_on_break() || is_unasked {
                Part::Waiting
            } else {
                let sentence = format!("You sit this round out. Type {ready} to be in the next.");
                cx.tell(player.who.id, NoticeCode::SittingOut.saying(sentence));
                Part::SittingOut
            };
        }

        self.stop_stopwatch(cx.now);
        let elapsed = std::mem::take(&mut self.elapsed);
        let start = Start { entrants: &entrants, stacks: &stacks, elapsed };
        (self.running_since, self.last_lineup) = (Some(cx.now), Lineup::default());
        self.deal = Some(Deal { lineup, choices: Vec::new(), began: cx.now, prompted: None });
        self.with_game(false, cx, |game, host| game.deal(&start, host));
    }

    /// House players put up the least that they can, and outside a knockout never run out.
    fn ready_the_house(&mut self, cx: &mut Context<'_>) {
        for index in 0..self.players.len() {
            let player = &self.players[index];
            if !player.who.is_house() {
                continue;
            }
            if !self.has_chips(player, cx.bank) && self.tops_house_up() {
                cx.bank.top_up(&player.who);
                if self.format.economy.is_zero_sum() {
                    self.announce_rebuy(index, cx);
                }
            }
            let _ = self.request(index, Order::AGAIN, cx);
        }
    }
}
