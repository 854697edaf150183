//! Keeps a table, its players' accounts and the disk in step.
//!
//! An account changes only when a round is settled, and for a registered player only after the
//! disk has it. Until then a stake is merely reserved, so a round that never settles is void.

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use super::Room;
use crate::engine::{PlayerId, Seat};
use crate::protocol::{Error, NoticeCode};
use crate::records::{Account, PastRound};
use crate::server::players::Player;
use crate::server::players::decisions::share_of_space;
use crate::store::{Failed, Update};
use crate::table::{Deal, Input, To};

impl Room {
    /// Books the finished round, and lets the table end it.
    pub(super) async fn settle(&mut self) {
        let (config, deal) =
            (self.table.config(), self.table.deal().expect("a round has finished"));
        let people =
            deal.lineup.0.iter().filter_map(|who| Some((self.roster.player(who.id)?, who.seat)));
        let mut people: Vec<_> = people.collect();
        let booked = match (config.rated, self.is_kept()) {
            (true, _) => self.book(deal, &mut people).await,
            (false, true) => Box::pin(self.save_kept(Vec::new(), deal)).await,
            (false, false) => Ok(()),
        };
        let counted = booked.is_ok();
        if counted {
            tracing::debug!(parent: &self.span(), round = self.table.rounds(), "settled");
            self.directory.metrics.round_counted(self.roster.game);
        }
        let odds = self.directory.odds.ready(config.settings.rules);
        let space = share_of_space(self.directory.metrics.connections.get());
        for (player, seat) in &people {
            player.decisions().note(config, deal, *seat, odds.as_deref(), space);
        }
        for (player, seat) in people.into_iter().filter(|_| counted) {
            self.messages.extend(player.count_round().map(|tip| (To::Player(player.id), tip)));
            let result = deal.round.result(seat);
            player.change_visit(config, |visit| {
                visit.tally = visit.tally.after(result);
                // In an unrated room, only their place remembers the chips of someone without a seat.
                if let Some(place) = &mut visit.place {
                    place.standing = place.standing.map(|standing| standing.after(result));
                }
            });
        }
        if booked == Err(Failed::Unknown) {
            let sentence = "The disk is failing, so whether this round was stored is unknown. \
                            It is void, unless the server crashes before the disk recovers.";
            self.announce(NoticeCode::Unconfirmed.saying(sentence));
        }
        self.feed(Input::Settle { counted });
        self.finish_renames();
    }

    async fn book(&self, deal: &Deal, people: &mut [(&Arc<Player>, Seat)]) -> Result<(), Failed> {
        // Two rooms may share two players, so the locks are always taken in one order.
        people.sort_unstable_by_key(|(player, _)| player.id);
        let game = self.roster.game;
        let (mut accounts, mut updates) = (Vec::with_capacity(people.len()), Vec::new());
        for &(player, seat) in people.iter() {
            let settling = player.settling().await;
            let mut account = player.wallet(|wallet| wallet.account(game));
            let result = deal.round.result(seat);
            account.standing = account.standing.after(result);
            if let Some(row) = player.row() {
                // A guest could bet the most, and register only on seeing good cards.
                let bet_as_guest = game.has_chips() && player.registered_after(deal.began.into());
                if !bet_as_guest && !result.is_walkover {
                    account.ranked = account.ranked.after(result);
                }
                self.grade(&mut account, deal, seat).await;
                let round = Some(self.past_round(deal, player, seat));
                updates.push(Update { player: row, game, account, round });
            }
            accounts.push((player, account, settling));
        }
        if self.is_kept() {
            Box::pin(self.save_kept(updates, deal)).await?;
        } else if !updates.is_empty() {
            Box::pin(self.save(updates)).await?;
        }
        for (player, account, _settling) in accounts {
            player.wallet(|wallet| wallet.set_account(game, account));
        }
        Ok(())
    }

    async fn save(&self, updates: Vec<Update>) -> Result<(), Failed> {
        self.directory.metrics.commit(self.directory.store.save(updates)).await
    }

    async fn grade(&self, account: &mut Account, deal: &Deal, seat: Seat) {
        let rules = self.table.config().settings.rules;
        if let Ok(Some(odds)) = Box::pin(self.directory.odds.get(rules, None, false)).await {
            let own = deal.choices.iter().filter(|choice| choice.seat == seat);
            let costs = own.map(|made| odds.advise(&made.position, &made.moves).cost(made.action));
            account.skill = account.skill.after(costs);
        }
    }

    fn past_round(&self, deal: &Deal, player: &Player, seat: Seat) -> PastRound {
        let (config, (hands, dealer)) = (self.table.config(), deal.round.summary(seat));
        PastRound {
            number: player.wallet(|wallet| wallet.rounds()).saturating_add(1),
            time: SystemTime::now()
                .duration_since(UNIX_EPOCH)
                .map_or(0, |time| time.as_secs() as i64),
            game: config.settings.rules.game(),
            room: config.name.clone(),
            round: self.table.rounds(),
            hands,
            dealer,
            moves: deal
                .choices
                .iter()
                .filter(|made| made.seat == seat)
                .map(|made| made.action)
                .collect(),
            net: deal.round.result(seat).net,
            commitments: self.table.commitments().collect(),
        }
    }

    pub(super) async fn rebuy(&mut self, id: PlayerId) -> Result<(), Error> {
        let player = Arc::clone(self.roster.player(id).expect("a seated person has a name"));
        let _settling = player.settling().await;
        let game = self.roster.game;
        let mut account = player.wallet(|wallet| wallet.account(game));
        account.standing = account.standing.rebought();
        if let Some(row) = player.row() {
            self.save(vec![Update { player: row, game, account, round: None }]).await?;
        }
        player.wallet(|wallet| wallet.set_account(game, account));
        self.feed(Input::Rebought(id));
        Ok(())
    }
}
