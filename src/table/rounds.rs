//! Starting and ending rounds.

use std::time::Instant;

use super::player::Part;
use super::shoes::Felt;
use super::{Addressed, Event, Lineup, Notice, Table, Who};
use crate::game::blackjack::Decision;
use crate::game::{Chips, Entrant, Move, Round, RoundResult, Seat};

/// The round in play.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Deal {
    pub round: Round,
    pub lineup: Lineup,
    pub choices: Vec<Choice>,
    /// The seat that was prompted last.
    pub prompted: Option<Seat>,
}

/// A move, with the position that it was chosen in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub seat: Seat,
    pub decision: Decision,
    pub action: Move,
}

impl Table {
    /// How many more ready players the first deal waits for.
    pub(super) fn players_lacking(&self) -> usize {
        let ready = self.players.iter().filter(|p| p.ready.is_some() || p.who.is_house()).count();
        if self.started {
            0
        } else {
            usize::from(self.venue.settings.players).saturating_sub(ready)
        }
    }

    /// Decides between rounds, and starts or stops the wait for those who are not ready.
    pub(super) fn is_time_to_deal(&mut self, now: Instant) -> bool {
        if self.closing || self.people().all(|p| p.ready.is_none()) || self.players_lacking() > 0 {
            self.deal_at = None;
            return false;
        }
        let (wait, betting) =
            (self.venue.settings.wait, self.venue.settings.rules.bets().is_some());
        if self.people().all(|p| p.ready.is_some()) || self.deal_at.unwrap_or(now + wait) <= now {
            return true;
        }
        if self.deal_at.is_none() {
            self.deal_at = Some(now + wait);
            self.tell_unready(&Notice::DealingSoon { wait, betting });
        }
        false
    }

    fn tell_unready(&mut self, notice: &Notice) {
        for player in self.players.iter().filter(|p| p.is_person_here() && p.ready.is_none()) {
            self.events
                .push(Addressed { to: Some(player.who.id), event: Event::Notice(notice.clone()) });
        }
    }

    pub(super) fn start_round(&mut self) {
        let rules = self.venue.settings.rules;
        (self.started, self.deal_at) = (true, None);
        self.rounds += 1;
        self.ready_the_house();
        self.tell_unready(&Notice::SittingOut { betting: rules.bets().is_some() });

        let mut entrants = Vec::with_capacity(self.players.len());
        for player in &mut self.players {
            (player.part, player.net) = (Part::SittingOut, None);
            if let Some(bet) = player.ready.take() {
                player.part = Part::DealtIn { lapses: 0, timed_out: false, auto: false };
                entrants.push(Entrant { seat: player.who.seat, bet });
            }
        }
        let lineup: Lineup =
            self.players.iter().filter(|p| p.is_dealt_in()).map(|p| p.who.clone()).collect();

        if self.shoes.current().is_none() {
            let shuffle = self.shoes.shuffle(&mut self.players);
            self.announce(shuffle);
        }
        let offset = self.shoes.current().map_or(0, |shoe| shoe.dealt());
        let game = rules.game();
        self.announce(Event::Round { number: self.rounds, game, lineup: lineup.clone(), offset });
        let Self { shoes, players, events, .. } = self;
        let mut felt = Felt { shoes, players, events, game, lineup: &lineup, auto: false };
        let round = Round::deal(&rules, &entrants, &mut felt);
        self.deal = Some(Deal { round, lineup, choices: Vec::new(), prompted: None });
    }

    /// House players bet the minimum, and never run out.
    fn ready_the_house(&mut self) {
        let min = self.venue.settings.rules.bets().map(|bets| *bets.start());
        for player in self.players.iter_mut().filter(|player| player.who.is_house()) {
            player.ready = Some(min.unwrap_or(Chips::ZERO));
            let Some(amount) = min else { continue };
            if player.purse.standing.chips < amount {
                player.purse.standing = player.purse.standing.rebought();
            }
            self.events.push(Addressed {
                to: None,
                event: Event::Bet { who: player.who.clone(), amount },
            });
        }
    }

    /// Lets the round in play draw and announce. `auto` marks a move as the table's own doing.
    pub(super) fn with_round<T>(
        &mut self,
        auto: bool,
        work: impl FnOnce(&mut Round, &mut Felt<'_>) -> T,
    ) -> Option<T> {
        let Self { venue, shoes, players, events, deal, .. } = self;
        let Deal { round, lineup, .. } = deal.as_mut()?;
        let game = venue.settings.rules.game();
        Some(work(round, &mut Felt { shoes, players, events, game, lineup, auto }))
    }

    /// Each player's result, if a round is over and waits for [`super::Input::Settle`].
    pub fn finished(&self) -> Option<impl Iterator<Item = (&Who, RoundResult)>> {
        let Deal { round, lineup, .. } = self.deal.as_ref().filter(|deal| deal.round.is_over())?;
        Some(lineup.players().iter().map(|who| (who, round.result(who.seat))))
    }

    /// The decisions made so far in this round.
    pub fn choices(&self) -> &[Choice] {
        self.deal.as_ref().map_or(&[], |deal| &deal.choices)
    }

    pub(super) fn settle(&mut self, counted: bool) {
        let Some(Deal { round, .. }) = self.deal.take_if(|deal| deal.round.is_over()) else {
            return;
        };
        for player in self.players.iter_mut().filter(|player| counted && player.is_dealt_in()) {
            let result = round.result(player.who.seat);
            player.purse.standing = player.purse.standing.after(result);
            player.net = Some(result.net);
        }
        if !counted {
            self.announce(Event::Notice(Notice::Void { unsaved: true }));
        }
        self.announce(Event::RoundEnd { scores: self.scores(), void: !counted });
        self.reveal_below(self.venue.settings.rules.least_cards());

        for player in &mut self.players {
            player.asked |= player.is_dealt_in() && player.ready.is_none();
        }
        self.clear_seats();
        for index in 0..self.players.len() {
            if !self.players[index].who.is_house() {
                self.invite(self.players[index].who.id);
            }
        }
    }

    pub(super) fn retire(&mut self) {
        if self.deal.take().is_some() {
            self.announce(Event::Notice(Notice::Void { unsaved: false }));
            self.clear_seats();
        }
        self.reveal_below(usize::MAX);
    }

    fn reveal_below(&mut self, least: usize) {
        let reveals = self.shoes.retire_below(least).map(|proof| Event::Reveal(Box::new(proof)));
        self.events.extend(reveals.map(|event| Addressed { to: None, event }));
    }
}
