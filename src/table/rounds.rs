//! Starting and ending rounds.

use std::sync::Arc;

use super::player::Part;
use super::shoes::TableDealer;
use super::{Bank, Context, Player, Table, Verdict};
use crate::engine::page::seconds;
use crate::engine::{Chips, Entrant, Lineup, MatchRound, MoveName, RoundStart, Seat};
use crate::games::{Position, Round};
use crate::protocol::{Message, NoticeCode, RoomConfig};

/// The round in play.
#[derive(Clone, Debug, PartialEq)]
pub struct Deal {
    pub round: Round,
    pub lineup: Lineup,
    pub choices: Vec<Choice>,
    pub began: std::time::Instant,
    /// The seat that was prompted last.
    pub(super) prompted: Option<Seat>,
}

/// A move, with what it was chosen from.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub seat: Seat,
    pub position: Position,
    pub moves: Vec<MoveName>,
    pub action: MoveName,
}

impl Table {
    /// How many more ready players the first deal waits for.
    pub(super) fn players_lacking(&self) -> usize {
        if self.started {
            return 0;
        }
        let here = self.players.iter().filter(|player| player.is_here());
        let ready = here.filter(|p| p.ready.is_some() || p.who.is_house()).count();
        usize::from(self.config.settings.players).saturating_sub(ready)
    }

    /// Someone who is worth a long wait: the other side of a duel, or whoever opened a match and
    /// was cut off before anyone came.
    pub(super) fn missed_company(&self, bank: &dyn Bank) -> Option<&Player> {
        let is_new_match = self.config.settings.rounds.is_some() && bank.played() == 0;
        let people = self.players.iter().filter(|p| !p.who.is_house() && !p.is_on_break());
        people.filter(|_| !self.is_hurried).find(|player| match player.hold() {
            Some(hold) => self.format.is_duel || is_new_match && hold.was_alone,
            None => self.format.is_duel && player.ready.is_none(),
        })
    }

    pub(super) fn match_round(&self, bank: &dyn Bank) -> Option<MatchRound> {
        let match_rounds = self.config.settings.rounds?;
        Some(MatchRound { match_round: bank.played() + 1, match_rounds })
    }

    /// Decides between rounds, and starts or stops the wait for those who are not ready.
    pub(super) fn is_time_to_deal(&mut self, cx: &mut Context<'_>) -> bool {
        let lacks_players = self.players_lacking() > 0;
        let is_held = self.closing || self.paused || (lacks_players && self.insists_on_players());
        if is_held || self.people().all(|p| p.ready.is_none()) {
            self.deal_at = None;
            return false;
        }
        let misses_someone = self.missed_company(cx.bank).is_some();
        let wait = if misses_someone { self.long_wait() } else { self.wait_time() };
        let deal_at = self.deal_at.into_iter().fold(cx.now + wait, Ord::min);
        let is_everyone_ready = self.active_people().all(|p| p.ready.is_some());
        if (!lacks_players && !misses_someone && is_everyone_ready) || deal_at <= cx.now {
            return true;
        }
        if self.deal_at.replace(deal_at).is_none() {
            let (wait, ready) = (seconds(wait), self.ready_command());
            let sentence = format!("The next round is dealt in {wait}. Type {ready} to be in it.");
            for player in self.active_people().filter(|player| player.ready.is_none()) {
                cx.tell(player.who.id, NoticeCode::NextRound.saying(&sentence));
            }
        }
        false
    }

    pub(super) fn start_round(&mut self, cx: &mut Context<'_>) {
        (self.started, self.is_hurried, self.deal_at, self.last_deal) = (true, false, None, None);
        self.rounds += 1;
        let of_match = self.match_round(cx.bank);
        self.ready_the_house(cx);

        let (mut entrants, mut lineup, ready) =
            (Vec::new(), Lineup(Vec::with_capacity(self.players.len())), self.ready_command());
        for player in &mut self.players {
            (player.part, player.net) = (Part::SittingOut, None);
            if !player.is_here() {
                player.part = Part::Waiting;
            } else if let Some(bet) = player.ready.take() {
                player.part = Part::DealtIn { lapses: 0, timed_out: false, auto: false };
                entrants.push(Entrant { seat: player.who.seat, bet });
                lineup.0.push(player.who.clone());
            } else if player.is_on_break() {
                player.part = Part::Waiting;
            } else {
                let sentence = format!("You sit this round out. Type {ready} to be in the next.");
                cx.tell(player.who.id, NoticeCode::SittingOut.saying(sentence));
            }
        }

        if self.shoes.current().is_none() {
            cx.announce(self.shoes.shuffle(&mut self.players));
        }
        let Self { config, shoes, players, rounds, .. } = self;
        let start = RoundStart {
            round: *rounds,
            players: lineup.0.iter().map(|who| who.name.clone()).collect(),
            offset: shoes.current().map_or(0, |shoe| shoe.dealt()),
            of_match,
        };
        let sole = lineup.0.first().filter(|_| entrants.len() == 1).map(|who| who.id);
        cx.narrate(Message::Round { start, game: config.settings.rules.game(), sole });
        let mut dealer =
            TableDealer { shoes, players, messages: cx.messages, lineup: &lineup, auto: false };
        let round = config.settings.rules.deal(&entrants, &mut dealer);
        self.deal =
            Some(Deal { round, lineup, choices: Vec::new(), began: cx.now, prompted: None });
    }

    /// House players bet the minimum, and never run out.
    fn ready_the_house(&mut self, cx: &mut Context<'_>) {
        let min = self.format.bets.as_ref().map(|bets| *bets.start());
        for player in self.players.iter_mut().filter(|player| player.who.is_house()) {
            player.ready = Some(min.unwrap_or(Chips::ZERO));
            let Some(amount) = min else { continue };
            if cx.bank.standing(player.who.id).chips < amount {
                cx.bank.top_up(&player.who);
            }
            cx.announce(Message::Bet { who: player.who.clone(), amount });
        }
    }

    /// Lets the round in play draw and announce. `auto` marks a move as the table's own doing.
    pub(super) fn with_round<T>(
        &mut self,
        auto: bool,
        cx: &mut Context<'_>,
        work: impl FnOnce(&mut Round, &mut TableDealer<'_>) -> T,
    ) -> T {
        let Self { shoes, players, deal, .. } = self;
        let Deal { round, lineup, .. } = deal.as_mut().expect("someone is dealt in");
        work(round, &mut TableDealer { shoes, players, messages: cx.messages, lineup, auto })
    }

    pub(super) fn settle(&mut self, verdict: Verdict, cx: &mut Context<'_>) {
        let Some(deal) = self.deal.take_if(|deal| deal.round.is_over()) else { return };
        let counted = verdict != Verdict::Void;
        for player in self.players.iter_mut().filter(|player| player.is_dealt_in()) {
            player.asked |= player.ready.is_none() && !player.is_on_break();
            player.net = counted.then(|| deal.round.result(player.who.seat).net);
        }
        if counted {
            self.last_deal = Some(Box::new(deal));
        } else {
            cx.announce(void("could not be saved, so it"));
        }
        let (scores, last) = match verdict {
            Verdict::Void => (self.scores(cx.bank), None),
            Verdict::Counted(scores, last) => (scores, last),
        };
        cx.announce(Message::RoundEnd { scores, void: !counted });
        if let Some(ranking) = last {
            cx.announce(Message::Standings(ranking));
            let buy_in = self.config.settings.buy_in();
            self.players
                .iter_mut()
                .for_each(|player| _ = player.ready.take_if(|bet| *bet > buy_in));
        }
        self.shoes.retire_below(self.format.least_cards, cx);
        self.clear_seats(cx);
        for player in self.people() {
            self.repeat_question(player.who.id, cx);
        }
    }

    pub(super) fn change(&mut self, config: Arc<RoomConfig>, cx: &mut Context<'_>) {
        let old = std::mem::replace(&mut self.config, config);
        if old.settings.rules != self.config.settings.rules {
            self.format = self.config.settings.rules.format();
            self.shoes.change_to(self.format.decks, cx);
            self.last_deal = None;
        }
        if old.settings.stakes() != self.config.settings.stakes() {
            self.call_off_bets();
        }
        self.close_up(cx);
    }

    pub(super) fn level(&mut self) {
        self.started = false;
        self.call_off_bets();
    }

    /// Nobody is dealt in on terms that they did not ask for.
    fn call_off_bets(&mut self) {
        for player in &mut self.players {
            (player.ready, player.last_bet, player.asked, player.net) = (None, None, false, None);
        }
    }

    pub(super) fn retire(&mut self, cx: &mut Context<'_>) {
        if self.deal.take().is_some() {
            cx.announce(void("was cut short, and"));
            self.clear_seats(cx);
        }
        self.shoes.retire_below(usize::MAX, cx);
    }
}

fn void(cause: &str) -> Message {
    NoticeCode::Void.saying(format!("This round {cause} did not count. All stakes are returned."))
}
