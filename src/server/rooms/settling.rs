//! Keeps a table, its players' accounts and the disk in step.
//!
//! A change is made in the record, stored, and only then announced; one that the disk refuses is
//! undone. Until a round is stored its stakes are merely reserved, so one that never settles is void.

use std::sync::Arc;

use super::chronicle::Story;
use super::room::Room;
use crate::engine::{PlayerId, Seat, Who};
use crate::games::Preset;
use crate::protocol::{Code, Error, Message, NoticeCode, retell};
use crate::records::{Account, KEPT_RECAPS, PastRound, Recap, RowId};
use crate::server::clock;
use crate::server::players::Player;
use crate::server::refusing::not_allowed;
use crate::store::{Failed, NotKept, RoomWrite, Update};
use crate::table::{Bank, Deal, Input, To, Verdict, standings};

/// A player's account as it stands, for a round to change.
fn unchanged(player: &Player, game: Preset) -> Update {
    Update { player: player.row, game, account: player.account(game), round: None }
}

impl Room {
    /// Stores the record's changes, or else undoes those that were not confirmed.
    pub(super) async fn save(&mut self) -> Result<(), Failed> {
        self.write(Vec::new(), None, None).await.map(drop)
    }

    /// The same. With a `keeper`, the change makes it one of their kept rooms.
    pub(super) async fn save_kept_by(&mut self, keeper: Option<RowId>) -> Result<(), Error> {
        let enough = "a player can keep three rooms. Type KEEP OFF in another first";
        self.write(Vec::new(), None, keeper).await?.map_err(|refusal| match refusal {
            NotKept::OwnerHasEnough => not_allowed(enough),
            NotKept::ServerHasEnough => {
                Error::new(Code::ServerFull, "the server can keep no more rooms")
            }
        })
    }

    fn has_unsaved(&self) -> bool {
        self.books.record.has_unsaved() || !self.late.guests.is_empty() || self.late.story.is_some()
    }

    async fn write(
        &mut self,
        mut accounts: Vec<Update>,
        recap: Option<Recap>,
        keeper: Option<RowId>,
    ) -> Result<Result<(), NotKept>, Failed> {
        if !self.has_unsaved() && accounts.is_empty() && recap.is_none() {
            return Ok(Ok(()));
        }
        let late = self.late.guests.iter().map(|(guest, game)| unchanged(guest, *game));
        accounts.splice(..0, late);
        let kept = if self.books.game.has_chips() { KEPT_RECAPS } else { 1 };
        let recap =
            recap.or_else(|| Some(self.late.story.as_ref()?.recap())).map(|recap| (recap, kept));
        let mut change = self.books.record.unsaved();
        // Its record is gone, and must not come back.
        change.charter.take_if(|_| self.is_condemned);
        let write = self.directory.store.save_room(RoomWrite { change, accounts, recap, keeper });
        let outcome = self.directory.metrics.commit(write).await;
        if outcome == Ok(Ok(())) {
            self.books.record.mark_saved();
            self.late = Default::default();
        } else {
            self.books.record.undo();
        }
        outcome
    }

    /// Adds to the last round's what has been said of it since. It was told, whether or not it is kept.
    pub(super) async fn add_to_recap(&mut self) {
        let passages = retell(&std::mem::take(&mut self.chronicle.afterwords));
        let stored = self.directory.store.recap(self.charter().key.clone(), self.table.rounds());
        if let Ok(Some(mut recap)) = stored.await {
            recap.passages.extend(passages);
            let _ = self.write(Vec::new(), Some(recap), None).await;
        }
    }

    /// Stores what was left for later, once it is due.
    pub(super) async fn save_if_due(&mut self) {
        // The store tries a failing disk by itself, and the room would answer nobody meanwhile.
        if self.late.due.take_if(|due| *due <= clock::now()).is_some()
            && self.directory.store.is_healthy()
        {
            let _ = Box::pin(self.save()).await;
        }
        if self.late.due.is_none() && self.has_unsaved() {
            self.late.due = Some(self.directory.next_late_save());
        }
    }

    /// Books the finished round, and lets the table end it.
    pub(super) async fn settle(&mut self) {
        let person = |who: &Who| Some((Arc::clone(self.books.player(who.id)?), who.seat));
        let mut people: Vec<_> = self.finished_deal().lineup.0.iter().filter_map(person).collect();
        // Two rooms may share two players, so their locks are always taken in one order.
        people.sort_unstable_by_key(|(player, _)| player.id);
        let booked = self.book(&people).await;

        let (config, deal) = (self.table.config(), self.table.deal().expect("it is still there"));
        let odds = self.directory.odds.ready(config.settings.rules);
        for (player, seat) in &people {
            player.decisions.note(config, deal, *seat, odds.as_deref());
            let (room, result) =
                (&self.books.record.charter().key, self.table.game().result(*seat));
            let tip = booked.is_ok().then(|| player.count_round(room, result)).flatten();
            self.messages.extend(tip.map(|tip| (To::Player(player.id), tip)));
        }
        // Not after a void round: so small a write could make a failing disk pass for sound.
        let counted = people.iter().filter(|_| booked.is_ok());
        for (player, _) in counted.filter(|(own, _)| own.registered().is_some()) {
            player.decisions.save_mistakes(player.row, &self.directory.store).await;
        }
        match booked {
            Ok(_) => self.directory.metrics.round_counted(self.books.game),
            Err(Failed::Unchanged) => {}
            Err(Failed::Unknown) => self.announce(NoticeCode::Unconfirmed.saying(
                "The disk is failing, so whether this round was stored is unknown. \
                 It is void, unless the server crashes before the disk recovers.",
            )),
        }
        tracing::debug!(parent: &self.span(), round = self.table.rounds(), counted = booked.is_ok(), "settled");
        self.feed(Input::Settle(booked.unwrap_or(Verdict::Void)));
        self.catch_up();
        self.feed(Input::Tick);
    }

    fn finished_deal(&self) -> &Deal {
        self.table.deal().expect("a round has finished")
    }

    async fn book(&mut self, people: &[(Arc<Player>, Seat)]) -> Result<Verdict, Failed> {
        let (mut updates, mut locks) = (Vec::new(), Vec::new());
        for (player, seat) in people.iter().filter(|_| self.table.config().rated) {
            locks.push(player.settling().await);
            updates.push(self.account_after(player, *seat).await);
        }
        let standings = updates.iter().map(|own| (own.player.into(), own.account.standing));
        self.books.settling.extend(standings);
        let is_ledger = self.settings().economy().is_zero_sum();
        for (player, seat) in
            people.iter().filter(|(own, _)| is_ledger && own.registered().is_some())
        {
            locks.push(player.settling().await);
            updates.push(self.history_after(player, *seat));
        }
        let (verdict, story) = self.count_round();
        self.books.settling = Vec::new();

        let game = self.books.game;
        let accounts: Vec<_> = updates.iter().map(|own| (own.player, own.account)).collect();
        let is_only_a_tally = !game.has_chips()
            && self.settings().rounds.is_none()
            && people.iter().all(|(player, _)| player.registered().is_none());
        if is_only_a_tally && self.directory.store.is_healthy() {
            self.books.record.confirm();
            self.late.story = story.map(Box::new);
            for (guest, _) in people.iter().take(accounts.len()) {
                if !self.late.guests.iter().any(|(own, of)| own.id == guest.id && *of == game) {
                    self.late.guests.push((Arc::clone(guest), game));
                }
            }
        } else {
            let _ = Box::pin(self.write(updates, story.map(|story| story.recap()), None)).await?;
        }
        for (row, account) in accounts {
            let own = people.iter().filter(|(player, _)| player.row == row);
            own.for_each(|(player, _)| player.wallet(|wallet| wallet.set_account(game, account)));
        }
        Ok(verdict)
    }

    /// Enters the finished round in the record. It has no story if one of its players was deleted.
    fn count_round(&mut self) -> (Verdict, Option<Story>) {
        let (config, round) = (self.table.config(), self.table.rounds());
        let deal = self.table.deal().expect("a round has finished");
        for who in &deal.lineup.0 {
            let result = self.table.game().result(who.seat);
            let mut chips = self.books.standing(who.id).chips;
            if self.books.wallet_of(who.id).is_none() {
                chips = chips.after(result.net);
            }
            if who.is_house() {
                self.books.record.enrol(who.id, &who.name);
            }
            standings::count(&mut self.books.record, who, result, chips, &config.settings);
            if !self.audience.has(who.id) {
                self.books.record.edit(who.id, |own| {
                    own.access.missed_round = own.access.is_inside.then_some(round)
                });
            }
        }
        self.books.trim(|id| self.table.knows(id) || self.audience.has(id));
        let (scores, record) = (self.table.final_scores(&self.books), &mut self.books.record);
        let last = standings::end_round(record, &self.table, &scores);
        let rows = last.iter().flat_map(|ranking| &ranking.players);
        for row in rows.filter(|row| !self.audience.has(row.id)) {
            record.edit(row.id, |own| own.access.missed_match = true);
        }
        let players: Vec<_> = scores.scores.iter().map(|row| row.id).collect();
        let is_whole =
            players.iter().all(|&id| RowId::of(id).is_none() || record.member(id).is_some());
        let ending = Message::RoundEnd { scores: scores.clone(), void: false };
        let story = self.chronicle.end_round(round, players, ending);
        (Verdict::Counted(scores, last.map(Box::new)), is_whole.then_some(story))
    }

    /// A game that is never rated has an account only to number its rounds in `HISTORY`.
    fn history_after(&self, player: &Player, seat: Seat) -> Update {
        let mut update = unchanged(player, self.books.game);
        update.account.standing = update.account.standing.after(Default::default());
        Update { round: Some(self.past_round(player, seat)), ..update }
    }

    /// A player's account in a rated room, as the finished round leaves it.
    async fn account_after(&self, player: &Player, seat: Seat) -> Update {
        let (deal, game) = (self.finished_deal(), self.books.game);
        let (mut update, result) = (unchanged(player, game), self.table.game().result(seat));
        let account = &mut update.account;
        account.standing = account.standing.after(result);
        if player.registered().is_none() {
            return update;
        }
        // A guest could bet the most, and register only on seeing good cards.
        let bet_as_guest = game.has_chips() && player.registered_after(deal.began.into());
        if !bet_as_guest && !result.is_walkover {
            account.ranked = account.ranked.after(result);
        }
        Box::pin(self.grade(account, deal, seat)).await;
        Update { round: Some(self.past_round(player, seat)), ..update }
    }

    async fn grade(&self, account: &mut Account, deal: &Deal, seat: Seat) {
        if let Ok(Some(odds)) = self.directory.odds.get(self.settings().rules, None, false).await {
            let own = deal.choices.iter().filter(|choice| choice.seat == seat);
            let costs = own.map(|made| odds.advise(&made.position, &made.moves).cost(made.action));
            account.skill = account.skill.after(costs);
        }
    }

    fn past_round(&self, player: &Player, seat: Seat) -> PastRound {
        let choices = self.finished_deal().choices.iter().filter(|made| made.seat == seat);
        let (hands, dealer) = self.table.game().summary(seat);
        PastRound {
            number: player.wallet(|wallet| wallet.rounds()).saturating_add(1),
            time: clock::moment().0,
            game: self.books.game,
            room: self.charter().name.clone(),
            round: self.table.rounds(),
            hands,
            dealer,
            moves: choices.map(|made| made.action).collect(),
            net: self.table.game().result(seat).net,
            commitments: self.table.proof().in_use,
        }
    }

    pub(super) async fn rebuy(&mut self, id: PlayerId) -> Result<(), Error> {
        standings::rebuy(&mut self.books.record, id, &self.table.config().settings);
        if let Some(player) = self.books.wallet_of(id).cloned() {
            let (game, _settling) = (self.books.game, player.settling().await);
            let mut account = player.account(game);
            account.standing = account.standing.rebought();
            let update = Update { player: player.row, game, account, round: None };
            let _ = self.write(vec![update], None, None).await?;
            player.wallet(|wallet| wallet.set_account(game, account));
        } else {
            self.save().await?;
        }
        self.feed(Input::Rebought(id));
        Ok(())
    }
}
