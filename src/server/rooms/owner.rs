//! The commands of whoever is in charge of a room. Each is stored before anyone hears of it.

use std::sync::Arc;

use super::room::Room;
use super::welcome;
use crate::engine::{Chips, Economy, Name, PlayerId};
use crate::protocol::{Code, Error, Message, NoticeCode, OwnerCommand, RoomOptions, Verb};
use crate::records::{Authority, Member, PasswordHash, RoomPassword, RowId};
use crate::server::refusing::{bad_argument, not_allowed, require};
use crate::table::{Bank, Input, To, standings};

fn not_here(name: &Name) -> Error {
    bad_argument(format!("nobody called {name} is here. WHO lists the room"))
}

/// What a command has done.
struct Deed {
    reply: String,
    /// What the others are told, after the name of whoever did it.
    news: Option<(NoticeCode, String)>,
    /// What the table does about it, once they have been told.
    input: Option<Input>,
}

impl Deed {
    fn quiet(reply: String) -> Self {
        Self { reply, news: None, input: None }
    }

    fn told(reply: impl Into<String>, code: NoticeCode, news: impl Into<String>) -> Self {
        Self { news: Some((code, news.into())), ..Self::quiet(reply.into()) }
    }

    /// One of which everyone is told in the same words.
    fn alike(verb: &str, code: NoticeCode, what: String) -> Self {
        Self::told(format!("You {verb} {what}."), code, format!("{verb}s {what}"))
    }
}

impl Room {
    pub(super) async fn use_powers(
        &mut self,
        from: PlayerId,
        by: Authority,
        verb: Verb,
        command: OwnerCommand,
    ) -> Result<(), Error> {
        let deed = match command {
            OwnerCommand::Kick(name, true) => self.kick(from, by, &name).await?,
            OwnerCommand::Kick(name, false) => self.let_back(by, &name).await?,
            OwnerCommand::Lock(is_shut) => self.lock(by, is_shut).await?,
            OwnerCommand::Pause(is_paused) => self.pause(is_paused).await?,
            OwnerCommand::HandOver(name) => self.hand_over(from, by, &name).await?,
            _ if by == Authority::StandIn => {
                let why = "you only stand in for this room's owner. Ask them when they are back";
                return Err(not_allowed(why));
            }
            OwnerCommand::Keep(is_kept) => self.keep(from, is_kept).await?,
            OwnerCommand::Set(options, hash) => self.set(*options, hash).await?,
            OwnerCommand::Reset => self.reset().await?,
            OwnerCommand::Stack(name, chips) => self.set_stack(&name, chips).await?,
            OwnerCommand::Merge(old, new) => self.merge(&old, &new).await?,
        };
        self.tell(from, Message::said(verb, deed.reply));
        if let Some(((code, news), name)) = deed.news.zip(self.name_of(from)) {
            self.noise += 1;
            self.messages.push((To::AllBut(from), code.saying(format!("{name} {news}."))));
        }
        deed.input.into_iter().for_each(|input| self.feed(input));
        self.catch_up();
        Ok(())
    }

    async fn kick(&mut self, from: PlayerId, by: Authority, name: &Name) -> Result<Deed, Error> {
        let (id, is_operator) = (self.called(name)?, self.is_operator(from));
        if id == from {
            return Err(bad_argument("that is you. To go, type LEAVE"));
        } else if self.directory.operators.rulings().is_operator(RowId::of(id)) {
            return Err(not_allowed(format!("{name} is an operator")));
        } else if self.is_owner(id) && !is_operator {
            return Err(not_allowed(format!("{name} owns this room")));
        }
        self.shut_out(id, by, if is_operator { "An operator" } else { "The owner" }).await?;
        let is_seated = self.table.place_of(id).is_some();
        let when = if is_seated { "will be out once their hands are over" } else { "is out" };
        Ok(Deed::quiet(format!("{name} {when}. To keep out new names too, type LOCK.")))
    }

    /// Whoever is here under this name, or else was.
    fn called(&self, name: &Name) -> Result<PlayerId, Error> {
        let present = self.audience.find(name).map(|player| player.id);
        present.or_else(|| self.absent_called(name)).ok_or_else(|| not_here(name))
    }

    /// Of those with this name who are not here, the one with the most at stake.
    fn absent_called(&self, name: &Name) -> Option<PlayerId> {
        let named = self.books.record.members().iter().filter(|own| own.name == *name);
        let absent = named.filter(|own| RowId::of(own.id).is_some() && !self.audience.has(own.id));
        let stake =
            |own: &Member| (self.table.knows(own.id), own.results.now.tally.rounds > 0, own.id);
        absent.map(stake).max().map(|(.., id)| id)
    }

    /// A kick also reaches whoever the player's connection has become since.
    pub(super) async fn shut_out(
        &mut self,
        id: PlayerId,
        by: Authority,
        kicker: &str,
    ) -> Result<(), Error> {
        let record = &self.books.record;
        let connection = record.member(id).map(|member| member.access.connection);
        let is_alias = |other: &Member| {
            Some(other.access.connection) == connection
                && self.audience.has(other.id)
                && self.in_charge() != Some(other.id)
        };
        let ids = record.ids(|other| other.id == id || is_alias(other));
        if self.is_owner(id) {
            let charter = self.books.record.edit_charter();
            (charter.owner, charter.is_kept) = (None, false);
        }
        for &id in &ids {
            self.books.record.edit(id, |Member { access, .. }| {
                (access.kicked_by, access.is_inside, access.place) =
                    (access.kicked_by.max(Some(by)), false, None);
            });
        }
        self.save().await?;
        for id in ids {
            self.put_out_after_hands(id, &format!("{kicker} has put you out of this room."));
        }
        Ok(())
    }

    pub(super) fn put_out_after_hands(&mut self, id: PlayerId, why: &str) {
        self.audience.get_mut(id).into_iter().for_each(|listener| listener.is_kicked = true);
        self.stand_in.take_if(|own| *own == id);
        self.tell(id, NoticeCode::Kicked.saying(why));
        self.feed(Input::Kick(id));
    }

    async fn let_back(&mut self, by: Authority, name: &Name) -> Result<Deed, Error> {
        let record = &mut self.books.record;
        let named = record.members().iter().filter(|member| member.name == *name);
        let may_undo = named.clone().all(|member| member.access.kicked_by <= Some(by));
        let why = format!("the owner put {name} out, and you only stand in for them");
        require(may_undo, Code::NotAllowed, why)?;
        // Their other names would keep their connection out.
        let kicked = named.filter(|own| own.access.kicked_by.is_some());
        let mut connections: Vec<_> = kicked.map(|own| own.access.connection).collect();
        connections.retain(|&connection| connection != Default::default());
        record.edit_each(|Member { name: own, access, .. }| {
            let is_theirs = own == name || connections.contains(&access.connection);
            access.kicked_by.take_if(|kicker| is_theirs && *kicker <= by);
        });
        self.save().await?;
        Ok(Deed::quiet(format!("{name} may come back.")))
    }

    async fn lock(&mut self, by: Authority, is_shut: bool) -> Result<Deed, Error> {
        let lock = &mut self.books.record.edit_charter().lock;
        match by {
            Authority::Owner => (lock.by_owner, lock.by_stand_in) = (is_shut, None),
            Authority::StandIn => lock.by_stand_in = Some(is_shut),
        }
        self.save().await?;
        let shut = "Only those who have been here can come in, until you type UNLOCK.";
        Ok(match is_shut {
            true => Deed::told(shut, NoticeCode::Locked, "locks the room"),
            false => Deed::told("Newcomers can come in.", NoticeCode::Unlocked, "unlocks the room"),
        })
    }

    async fn pause(&mut self, is_paused: bool) -> Result<Deed, Error> {
        self.books.record.edit_charter().is_paused = is_paused;
        self.save().await?;
        let paused = "No new round is dealt until you type PAUSE OFF.";
        let deed = match is_paused {
            true => Deed::told(paused, NoticeCode::Paused, "pauses the table"),
            false => Deed::told("The table goes on.", NoticeCode::Unpaused, "ends the pause"),
        };
        Ok(Deed { input: Some(Input::Pause(is_paused)), ..deed })
    }

    /// Someone who only stands in hands over no more than that.
    async fn hand_over(
        &mut self,
        from: PlayerId,
        by: Authority,
        name: &Name,
    ) -> Result<Deed, Error> {
        let heir = self.audience.find(name).filter(|heir| !self.audience.is_kicked(heir.id));
        let heir = Arc::clone(heir.ok_or_else(|| not_here(name))?);
        if by == Authority::Owner {
            let is_kept = self.charter().is_kept;
            let why = format!("a kept room needs a registered owner. Ask {name} to REGISTER");
            require(!is_kept || heir.registered().is_some(), Code::NotRegistered, why)?;
            self.books.record.edit_charter().owner = Some(heir.row);
            self.save_kept_by(is_kept.then_some(heir.row)).await?;
            self.owner_awaited = None;
        }
        self.put_in_charge(heir.id, To::AllBut(from));
        Ok(Deed::quiet(format!("You hand the room to {name}.")))
    }

    async fn keep(&mut self, from: PlayerId, is_kept: bool) -> Result<Deed, Error> {
        let keeper = self.audience.player(from).and_then(|player| player.registered());
        let why =
            "only a registered player can keep a room. First type PASSWORD and a word, or REGISTER";
        require(!is_kept || keeper.is_some(), Code::NotRegistered, why)?;
        self.books.record.edit_charter().is_kept = is_kept;
        self.save_kept_by(keeper.filter(|_| is_kept)).await?;
        let (reply, news) = match is_kept {
            true => (
                "This room, its rules and its standings are kept for good.",
                "keeps this room and its standings for good",
            ),
            false => {
                ("This room is forgotten 7 days after its last use.", "no longer keeps this room")
            }
        };
        Ok(Deed::told(reply, NoticeCode::Kept, news))
    }

    /// `hash` is that of the password in `options`, unless that is being removed.
    async fn set(
        &mut self,
        options: RoomOptions,
        hash: Option<PasswordHash>,
    ) -> Result<Deed, Error> {
        let old = Arc::clone(self.next_config.as_ref().unwrap_or(self.table.config()));
        let is_new_game = options.game.is_some_and(|game| game != old.settings.rules.game());
        let settings = old.settings.for_options(&RoomOptions {
            game: options.game.filter(|_| is_new_game),
            ..options.clone()
        })?;
        let (people, seats) = (self.table.people_seated(), settings.seats);
        let why = format!(
            "that leaves {seats} seats for the {people} who are seated. Some have to WATCH first"
        );
        require(people <= seats.into(), Code::BadArgument, why)?;

        let mut changes: Vec<_> =
            options.settings.iter().filter_map(|setting| settings.shown(&setting.key)).collect();
        changes.splice(..0, is_new_game.then(|| settings.rules.game().to_string()));
        let is_under_way =
            old.settings.is_match() && (self.books.played() > 0 || self.is_playing());
        let is_changed = settings != old.settings;
        let resets = is_new_game
            || (settings.rounds, settings.economy())
                != (old.settings.rounds, old.settings.economy())
            || is_changed && is_under_way;
        let record = &mut self.books.record;
        record.edit_charter().settings = settings.to_string();
        record.edit_progress().is_closing |= resets;
        let mut news = Vec::from_iter(
            (!changes.is_empty()).then(|| format!("the rules to {}", changes.join(" "))),
        );
        if options.password.is_some() {
            news.push(if hash.is_some() { "a new password" } else { "no password" }.to_owned());
            welcome::change_password(record, hash.map(RoomPassword::new), |id| {
                self.audience.has(id) || self.table.knows(id)
            });
        }
        self.save().await?;

        self.next_config = is_changed
            .then(|| self.directory.config.room_with(old.name.clone(), settings))
            .or(self.next_config.take());
        let what = if news.is_empty() { "nothing new".to_owned() } else { news.join(", and ") };
        let when = if is_changed && self.is_playing() { ", from the next round" } else { "" };
        Ok(Deed::alike("set", NoticeCode::Rules, format!("{what}{when}")))
    }

    async fn reset(&mut self) -> Result<Deed, Error> {
        self.books.record.edit_progress().is_closing = true;
        self.save().await?;
        let when = if self.is_playing() { ", once this round is over" } else { "" };
        Ok(Deed::alike("reset", NoticeCode::Reset, format!("the room{when}")))
    }

    /// Between rounds: does what `SET` and `RESET` have left for then.
    pub(super) fn catch_up(&mut self) {
        let is_closing = self.books.record.progress().is_closing;
        if self.is_playing() || !is_closing && self.next_config.is_none() {
            return;
        }
        if is_closing {
            standings::close(&mut self.books.record);
            self.feed(Input::Level);
            let news = "The standings start afresh, and the old ones count in STANDINGS ALL.";
            self.announce(NoticeCode::Reset.saying(news));
        }
        if let Some(config) = self.next_config.take() {
            *self.handle.window.config.lock() = Arc::clone(&config);
            self.books.change_to(Arc::clone(&config));
            (self.listed, self.odds) = (None, None);
            self.feed(Input::Change(config));
        }
        self.audience.ids().into_iter().for_each(|id| self.show_table(id));
        self.feed(Input::Tick);
    }

    async fn set_stack(&mut self, name: &Name, chips: Chips) -> Result<Deed, Error> {
        if self.settings().economy() != Economy::Ledger {
            return Err(not_allowed(
                "STACK is for a cash game, where players win each other's chips",
            ));
        } else if self.is_playing() {
            return Err(not_allowed("STACK is for between hands. PAUSE holds the next deal"));
        }
        let id = self.called(name)?;
        self.books.record.edit(id, |own| own.results.now.chips = Some(chips));
        self.save().await?;
        let deed = Deed::alike("set", NoticeCode::Stack, format!("{name}'s stack to {chips}"));
        Ok(Deed { input: Some(Input::Rechip(id)), ..deed })
    }

    async fn merge(&mut self, old: &Name, new: &Name) -> Result<Deed, Error> {
        let heir = self.audience.find(new).ok_or_else(|| not_here(new))?.id;
        let why = format!("nobody called {old} is away from this room. WHO lists those who are");
        let gone = self.absent_called(old).ok_or_else(|| bad_argument(why))?;
        if self.is_owner(gone) {
            return Err(not_allowed(format!("{old} owns this room")));
        } else if self.table.is_dealt_in(gone) || self.table.is_dealt_in(heir) {
            let why = "one of them is in this round. Type it again once that is over";
            return Err(not_allowed(why));
        }
        let config = self.table.config();
        let buy_in =
            (!config.rated && self.books.game.has_chips()).then(|| config.settings.buy_in());
        standings::merge(&mut self.books.record, gone, heir, buy_in);
        self.save().await?;
        self.feed(Input::Rechip(heir));
        let what = if buy_in.is_some() { "row and chips" } else { "row" };
        let deed = Deed::alike("give", NoticeCode::Merged, format!("{old}'s {what} to {new}"));
        Ok(Deed { input: Some(Input::EndHold(gone)), ..deed })
    }
}
