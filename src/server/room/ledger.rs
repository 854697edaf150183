//! Keeps a table, its players' accounts and the disk in step.
//!
//! An account changes only when a round is settled, and for a registered player only after the
//! disk has it. Until then a stake is merely reserved, so a round that never settles is void.

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use super::Room;
use crate::game::{Chips, RoundResult, Seat};
use crate::protocol::{Code, Error};
use crate::records::{Account, PastRound};
use crate::server::players::Player;
use crate::store::{Failed, Update};
use crate::table::{Action, Input, PlayerId, Purse};

/// A person whom the table knows. Dropping this frees whatever they have staked here.
pub struct Member {
    player: Arc<Player>,
    staked: Chips,
}

impl Member {
    fn restake(&mut self, stake: Chips) {
        if stake != self.staked {
            self.player.restake(std::mem::replace(&mut self.staked, stake), stake);
        }
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.restake(Chips::ZERO);
    }
}

impl Room {
    /// Makes the player a member, and returns their lasting purse if the room is rated.
    pub(super) fn enrol(&mut self, player: &Arc<Player>) -> Option<Purse> {
        if self.member(player.id).is_none() {
            self.members.reserve_exact(1);
            self.members.push(Member { player: Arc::clone(player), staked: Chips::ZERO });
        }
        self.lasting_purse(player.id)
    }

    fn member(&self, id: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.player.id == id)
    }

    fn lasting_purse(&self, id: PlayerId) -> Option<Purse> {
        let venue = self.table.venue();
        let member = self.member(id).filter(|_| venue.rated)?;
        Some(member.player.purse(venue.settings.rules.game(), member.staked))
    }

    /// Brings the table up to date with a hand that the player left behind in another room.
    fn restate(&mut self, id: PlayerId) {
        if let Some(purse) = self.lasting_purse(id) {
            self.table.restate(id, purse);
        }
    }

    /// Only a stake elsewhere can change what a player can afford here, and most have none.
    pub(super) fn restate_chips(&mut self, id: PlayerId) {
        if self.table.has_stake_elsewhere(id) {
            self.restate(id);
        }
    }

    pub(super) fn restate_all(&mut self) {
        for index in 0..self.members.len() {
            self.restate(self.members[index].player.id);
        }
    }

    /// Reserves what each member has on the table, and lets go of those whom it has forgotten.
    pub(super) fn report_stakes(&mut self) {
        let (table, venue) = (&self.table, self.table.venue());
        self.members.retain(|member| table.knows(member.player.id));
        if venue.rated && venue.settings.rules.bets().is_some() {
            self.members
                .iter_mut()
                .for_each(|member| member.restake(table.stake(member.player.id)));
        }
    }

    /// Books the finished round, and lets the table end it.
    pub(super) async fn settle(&mut self) {
        let finished = self.table.finished().into_iter().flatten();
        let parts = finished.filter_map(|(who, result)| {
            Some((Arc::clone(&self.member(who.id)?.player), who.seat, result))
        });
        let parts: Vec<_> = parts.collect();
        let venue = Arc::clone(self.table.venue());
        let counted = !venue.rated || self.book(&parts).await.is_ok();
        if counted {
            tracing::debug!(parent: &self.span(), round = self.table.rounds(), "settled");
            self.server.metrics.round_counted(venue.settings.rules.game());
        }
        // A dropped player's place is all that remembers their standing in an unrated room.
        for (player, _, result) in parts.iter().filter(|_| !venue.rated) {
            player.change_visit(&venue, |visit| {
                visit.place = visit.place.map(|(seat, standing)| (seat, standing.after(*result)));
            });
        }
        self.feed(Input::Settle { counted });
    }

    async fn book(&mut self, parts: &[(Arc<Player>, Seat, RoundResult)]) -> Result<(), Failed> {
        // Two rooms may share two players, so the locks are always taken in one order.
        let mut players: Vec<&Player> = parts.iter().map(|(player, ..)| player.as_ref()).collect();
        players.sort_unstable_by_key(|player| player.id);
        let mut locks = Vec::with_capacity(players.len());
        for player in players {
            locks.push(player.settling().await);
        }
        self.restate_all();

        let game = self.table.venue().settings.rules.game();
        let (mut accounts, mut updates) = (Vec::with_capacity(parts.len()), Vec::new());
        for (player, seat, result) in parts {
            let mut account = player.account(game);
            account.standing = account.standing.after(*result);
            if let Some(row) = player.row() {
                self.grade(&mut account, *seat);
                let round = PastRound::of(
                    &self.table,
                    *seat,
                    *result,
                    player.rounds().saturating_add(1),
                    unix_time(),
                );
                updates.push(Update { player: row, game, account, round: Some(round) });
            }
            accounts.push(account);
        }
        if !updates.is_empty() {
            self.server.metrics.commit(self.server.store.save(updates)).await?;
        }
        parts
            .iter()
            .zip(accounts)
            .for_each(|((player, ..), account)| player.set_account(game, account));
        Ok(())
    }

    fn grade(&self, account: &mut Account, seat: Seat) {
        let rules = self.table.venue().settings.rules.blackjack();
        if let Some(odds) = rules.and_then(|rules| self.server.analyst.for_grading(rules)) {
            let own = self.table.choices().iter().filter(|choice| choice.seat == seat);
            account.skill = account
                .skill
                .after(own.map(|choice| odds.values(&choice.decision).cost(choice.action)));
        }
    }

    pub(super) async fn rebuy(&mut self, id: PlayerId) -> Result<(), Error> {
        let venue = Arc::clone(self.table.venue());
        let Some(player) =
            self.member(id).filter(|_| venue.rated).map(|member| Arc::clone(&member.player))
        else {
            return Ok(self.apply(Input::Act(id, Action::Rebuy))?);
        };
        let _settling = player.settling().await;
        self.restate(id);
        self.table.check_rebuy(id)?;
        let game = venue.settings.rules.game();
        let mut account = player.account(game);
        account.standing = account.standing.rebought();
        if let Some(row) = player.row() {
            let write =
                self.server.store.save(vec![Update { player: row, game, account, round: None }]);
            let unsaved =
                |_| Error::new(Code::Unavailable, "your rebuy could not be saved. Try again later");
            self.server.metrics.commit(write).await.map_err(unsaved)?;
        }
        player.set_account(game, account);
        self.feed(Input::Act(id, Action::Rebuy));
        Ok(())
    }
}

fn unix_time() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs() as i64)
}
