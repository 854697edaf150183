//! Getting ready for the next round, with or without a bet.

use std::time::Instant;

use super::{Event, Invitation, Notice, Player, PlayerId, Purse, Refusal, Table};
use crate::game::Chips;

impl Table {
    /// Whoever sits down is ready, unless there is a bet to place or a hand to finish first.
    pub(super) fn welcome(&mut self, index: usize, now: Instant) {
        let id = self.players[index].who.id;
        if self.is_playing(&self.players[index]) {
            if let Some(turn) = self.open_turn(id, now) {
                self.tell(id, Event::Turn(turn));
            }
        } else if self.venue.settings.rules.bets().is_none() {
            self.get_ready(index, Chips::ZERO);
        } else {
            self.invite(id);
        }
    }

    pub(super) fn again(&mut self, index: usize) -> Result<(), Refusal> {
        let player = &self.players[index];
        match self.venue.settings.rules.bets() {
            _ if self.is_playing(player) => return Err(Refusal::StillPlaying),
            _ if player.ready.is_some() => {}
            Some(bets) => self.bet(index, player.last_bet.or(Some(*bets.start())))?,
            None => self.get_ready(index, Chips::ZERO),
        }
        // Alone at a duel, asking again is asking for the dealer.
        self.started |= self.venue.settings.rules.is_duel() && self.people().count() == 1;
        Ok(())
    }

    pub(super) fn bet(&mut self, index: usize, amount: Option<Chips>) -> Result<(), Refusal> {
        let player = &self.players[index];
        let bets = self.venue.settings.rules.bets().ok_or(Refusal::NoBetting)?;
        let (min, max) = (*bets.start(), *bets.end());
        let amount =
            amount.filter(|amount| bets.contains(amount)).ok_or(Refusal::BadBet { min, max })?;
        if self.is_playing(player) {
            return Err(Refusal::StillPlaying);
        }
        let spare = self.spare(player);
        if amount > spare {
            return Err(if spare < min { Refusal::Broke } else { Refusal::TooFewChips(spare) });
        }
        if player.ready != Some(amount) {
            self.announce(Event::Bet { who: player.who.clone(), amount });
        }
        self.players[index].last_bet = Some(amount);
        self.get_ready(index, amount);
        Ok(())
    }

    fn get_ready(&mut self, index: usize, bet: Chips) {
        self.players[index].ready = Some(bet);
        self.players[index].asked = false;
    }

    pub(super) fn stop_waiting(&mut self, index: usize) -> Result<(), Refusal> {
        let player = &self.players[index];
        if self.is_playing(player) {
            return Err(Refusal::StillPlaying);
        }
        self.started = true;
        match self.venue.settings.rules.bets() {
            Some(_) => self.invite(player.who.id),
            None => self.get_ready(index, Chips::ZERO),
        }
        Ok(())
    }

    /// Whether `id` may rebuy now.
    pub fn check_rebuy(&self, id: PlayerId) -> Result<(), Refusal> {
        let player = &self.players[self.must_be_seated(id)?];
        let min = *self.venue.settings.rules.bets().ok_or(Refusal::NoBetting)?.start();
        let at_stake = player.purse.tied_up + self.stake(id);
        let may = player.purse.standing.chips < min && at_stake == Chips::ZERO;
        if may { Ok(()) } else { Err(Refusal::NoRebuy(min)) }
    }

    pub(super) fn rebuy(&mut self, index: usize) -> Result<(), Refusal> {
        let who = self.players[index].who.clone();
        self.check_rebuy(who.id)?;
        let standing = &mut self.players[index].purse.standing;
        *standing = standing.rebought();
        let (id, chips) = (who.id, standing.chips);
        self.announce(Event::Rebought { who, chips });
        self.invite(id);
        Ok(())
    }

    /// Takes in what has happened to a player's chips and score at other tables.
    pub fn restate(&mut self, id: PlayerId, purse: Purse) {
        if let Some(player) = self.players.iter_mut().find(|player| player.who.id == id) {
            player.purse = purse;
        }
    }

    pub fn has_stake_elsewhere(&self, id: PlayerId) -> bool {
        self.seated(id).is_some_and(|index| self.players[index].purse.tied_up > Chips::ZERO)
    }

    /// All that `id` has put on this table, for this round and the next.
    pub fn stake(&self, id: PlayerId) -> Chips {
        let player = self.players.iter().find(|player| player.who.id == id);
        player
            .map_or(Chips::ZERO, |player| self.in_round(player) + player.ready.unwrap_or_default())
    }

    fn in_round(&self, player: &Player) -> Chips {
        let deal = self.deal.as_ref().filter(|_| player.is_dealt_in());
        deal.map_or(Chips::ZERO, |deal| deal.round.stake(player.who.seat))
    }

    /// What the player could still stake. Winnings count once the round has ended.
    pub(super) fn spare(&self, player: &Player) -> Chips {
        player.purse.chips().saturating_sub(self.in_round(player))
    }

    /// Whether the player has decisions left in the round.
    pub(super) fn is_playing(&self, player: &Player) -> bool {
        let deal = self.deal.as_ref().filter(|_| player.is_dealt_in());
        deal.is_some_and(|deal| !deal.round.is_done_with(player.who.seat))
    }

    /// What to ask `id`, if they are seated but neither playing nor ready.
    pub fn invitation(&self, id: PlayerId) -> Option<Invitation> {
        let player = &self.players[self.seated(id)?];
        (player.ready.is_none() && !player.is_dealt_in() && !self.closing).then(|| Invitation {
            again: player.asked,
            bets: self.venue.settings.rules.bets(),
            chips: self.spare(player),
            last_bet: player.last_bet,
        })
    }

    /// What to type, for the end of a refusal.
    pub(super) fn how_to_get_ready(&self) -> &'static str {
        match self.venue.settings.rules.bets() {
            Some(_) => "BET and an amount to be dealt in",
            None => "AGAIN to be dealt in",
        }
    }

    pub(super) fn invite(&mut self, id: PlayerId) {
        if let Some(invitation) = self.invitation(id) {
            self.tell(id, Event::Invitation(invitation));
        }
    }

    /// Tells a player who is ready why there are no cards yet.
    pub(super) fn explain_wait(&mut self, id: PlayerId) {
        let Some(index) = self.seated(id).filter(|_| !self.closing) else { return };
        let settings = &self.venue.settings;
        let notice = match (self.players[index].ready, &self.deal, self.players_lacking()) {
            (None, ..) => return,
            (_, Some(_), _) => Notice::InNextRound { awaited: self.awaited() },
            (_, None, more @ 1..) => Notice::NeedsPlayers { more, duel: settings.rules.is_duel() },
            (_, None, 0) => {
                let slow = self.people().filter(|player| player.ready.is_none());
                let names = slow.map(|player| player.who.name.clone()).collect();
                Notice::WaitingFor { names, at_most: settings.wait }
            }
        };
        self.tell(id, Event::Notice(notice));
    }
}
