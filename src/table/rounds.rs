//! Starting and ending rounds.

use super::player::Part;
use super::shoes::TableDealer;
use super::{Context, Table};
use crate::engine::page::seconds;
use crate::engine::{Chips, Entrant, Lineup, MoveName, RoundStart, Seat};
use crate::games::{Position, Round};
use crate::protocol::{Message, NoticeCode};
use crate::records::Standings;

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
        let ready = self.players.iter().filter(|p| p.ready.is_some() || p.who.is_house()).count();
        usize::from(self.config.settings.players).saturating_sub(ready)
    }

    /// Decides between rounds, and starts or stops the wait for those who are not ready.
    pub(super) fn is_time_to_deal(&mut self, cx: &mut Context<'_>) -> bool {
        let lacks_players = self.players_lacking() > 0;
        let is_held = self.closing || self.paused || (lacks_players && self.insists_on_players());
        if is_held || self.people().all(|p| p.ready.is_none()) {
            self.deal_at = None;
            return false;
        }
        let wait = self.wait_time();
        let deal_at = self.deal_at.into_iter().fold(cx.now + wait, Ord::min);
        if (!lacks_players && self.active_people().all(|p| p.ready.is_some())) || deal_at <= cx.now
        {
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
        (self.started, self.deal_at, self.last_deal) = (true, None, None);
        self.rounds += 1;
        if self.is_match_over() {
            self.standings = Standings::default();
        }
        self.ready_the_house(cx);

        let (mut entrants, mut lineup, ready) =
            (Vec::new(), Lineup(Vec::with_capacity(self.players.len())), self.ready_command());
        for player in &mut self.players {
            (player.part, player.net) = (Part::SittingOut, None);
            if let Some(bet) = player.ready.take() {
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
        };
        let sole = lineup.0.first().filter(|_| entrants.len() == 1).map(|who| who.id);
        cx.announce(Message::Round { start, game: config.settings.rules.game(), sole });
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
            if let Some(standing) =
                player.own_standing.as_deref_mut().filter(|own| own.chips < amount)
            {
                *standing = standing.rebought();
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

    pub(super) fn settle(&mut self, counted: bool, cx: &mut Context<'_>) {
        let Some(deal) = self.deal.take_if(|deal| deal.round.is_over()) else { return };
        for player in self.players.iter_mut().filter(|player| player.is_dealt_in()) {
            player.asked |= player.ready.is_none() && !player.is_on_break();
            if counted {
                let result = deal.round.result(player.who.seat);
                player.own_standing.iter_mut().for_each(|own| **own = own.after(result));
                player.net = Some(result.net);
            }
        }
        if counted {
            self.count_round(&deal);
            self.last_deal = Some(Box::new(deal));
        } else {
            cx.announce(void("could not be saved, so it"));
        }
        cx.announce(Message::RoundEnd { scores: self.scores(cx.bank), void: !counted });
        if self.is_match_over() {
            self.end_match(cx);
        }
        self.shoes.retire_below(self.format.least_cards, cx);
        self.clear_seats(cx);
        for player in self.people() {
            self.repeat_question(player.who.id, cx);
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
