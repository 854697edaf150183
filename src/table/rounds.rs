//! Ending rounds, and what changes between them.

use std::sync::Arc;

use super::{Context, Table, Verdict};
use crate::engine::{Entry, Lineup};
use crate::protocol::{Message, NoticeCode, RoomConfig};

impl Table {
    pub(super) fn settle(&mut self, verdict: Verdict, cx: &mut Context<'_>) {
        let Some(deal) = self.deal.take_if(|_| self.game.is_over()) else { return };
        let (counted, asks) = (verdict != Verdict::Void, self.format.entry != Entry::Unasked);
        for player in self.players.iter_mut().filter(|player| player.is_dealt_in()) {
            player.asked |= asks && player.ready.is_none() && !player.is_on_break();
            player.net = counted.then(|| self.game.result(player.who.seat).net);
        }
        let (scores, last) = match verdict {
            Verdict::Void => {
                cx.announce(void("could not be saved, so it"));
                (self.scores(cx.bank), None)
            }
            Verdict::Counted(scores, last) => {
                self.last_lineup = deal.lineup;
                (scores, last)
            }
        };
        let rebuyers =
            if counted && last.is_none() { self.rebuys_due(&scores) } else { Vec::new() };
        cx.announce(Message::RoundEnd { scores, void: !counted });
        for index in 0..self.players.len() {
            self.players[index].wants_rebuy &= !counted;
            if rebuyers.contains(&self.players[index].who.id) {
                self.announce_rebuy(index, cx);
            }
        }
        if let Some(ranking) = last {
            cx.announce(Message::Standings(ranking));
            self.end_match();
        }
        self.with_game(false, cx, |game, host| game.end_round(counted, host));
        self.clear_seats(cx);
        for player in self.people() {
            self.repeat_question(player.who.id, cx);
        }
    }

    /// A game that deals unasked waits to be asked for the next.
    fn end_match(&mut self) {
        if self.game.is_under_way() {
            self.level();
        }
        let buy_in = self.config.settings.buy_in();
        self.players
            .iter_mut()
            .for_each(|player| _ = player.ready.take_if(|pledge| *pledge > buy_in));
    }

    pub(super) fn change(&mut self, config: Arc<RoomConfig>, cx: &mut Context<'_>) {
        let rules = config.settings.rules;
        if rules != self.config.settings.rules {
            self.with_game(false, cx, |game, host| game.retire(host));
            self.game = rules.start(self.game.saved(), self.source.next());
            (self.format, self.last_lineup) = (rules.format(), Lineup::default());
        }
        if config.settings.stakes() != self.config.settings.stakes() {
            self.call_off_pledges();
        }
        self.config = config;
        self.close_up(cx);
    }

    pub(super) fn level(&mut self) {
        self.started = false;
        self.game.level();
        self.call_off_pledges();
    }

    /// Nobody is dealt in on terms that they did not ask for.
    fn call_off_pledges(&mut self) {
        for player in &mut self.players {
            (player.ready, player.last_pledge, player.net) = (None, None, None);
            (player.asked, player.wants_rebuy) = (false, false);
        }
    }

    pub(super) fn retire(&mut self, cx: &mut Context<'_>) {
        if self.deal.take().is_some() {
            cx.announce(void("was cut short, and"));
            self.clear_seats(cx);
            self.with_game(false, cx, |game, host| game.end_round(false, host));
        }
        self.with_game(false, cx, |game, host| game.retire(host));
    }
}

fn void(cause: &str) -> Message {
    NoticeCode::Void.saying(format!("This round {cause} did not count. All stakes are returned."))
}
