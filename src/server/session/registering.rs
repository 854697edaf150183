//! `REGISTER`, `PASSWORD`, `KEY` and `UNREGISTER`: what a player does to their own way back.

use std::sync::Arc;

use tokio::time::Instant;

use super::Session;
use super::lobby::not_joined;
use crate::engine::Name;
use crate::protocol::{Code, Error, Farewell, Message, verbs};
use crate::records::{Key, Password, PasswordHash};
use crate::server::connection::CloseReason;
use crate::server::connection::admission::OriginUsage;
use crate::server::connection::transport::Way;
use crate::server::limits;
use crate::server::players::{Player, deleted};
use crate::server::refusing::{not_allowed, require};
use crate::server::services::Services;

impl Session<'_> {
    pub(super) fn named(&self) -> Result<Arc<Player>, Error> {
        self.player().cloned().ok_or_else(not_joined)
    }

    /// The key that this connection was given, or came back with.
    fn key(&self) -> Option<Key> {
        self.identity.as_ref()?.key
    }

    pub(super) async fn register(&mut self) -> Result<(), Error> {
        let player = self.named()?;
        self.count_registration()?;
        if player.registered().is_none() {
            return self.register_guest(&player, None).await;
        }
        let key = Key::random();
        self.services.players.replace_key(&player, key.hash()).await?;
        self.give_key(&player, key);
        self.tip("Your old key has stopped working.");
        self.link_if_keyed().await;
        Ok(())
    }

    fn count_registration(&mut self) -> Result<(), Error> {
        let now = Instant::now();
        let take =
            |used: &mut OriginUsage| used.registrations.take(limits::REGISTRATIONS_BY_ADDRESS, now);
        let allowed = self.allowances().registrations.take(limits::REGISTRATIONS, now)
            && self.permit.usage(take) != Some(false);
        require(allowed, Code::TooFast, "too many registrations. Wait a minute, and try again")
    }

    pub(super) fn count_change(&mut self) -> Result<(), Error> {
        let allowed = self.allowances().secret_changes.take(limits::SECRET_CHANGES, Instant::now());
        require(allowed, Code::TooFast, "too many changes. Wait a few seconds, and try again")
    }

    async fn register_guest(
        &mut self,
        player: &Player,
        password: Option<PasswordHash>,
    ) -> Result<(), Error> {
        let (key, game) = (Key::random(), self.rules().game());
        self.services.players.register(player, key.hash(), password, game).await?;
        self.services.odds.prepare_grading();
        tracing::info!(player = %player.name(), "registered");
        self.give_key(player, key);
        self.link_if_keyed().await;
        Ok(())
    }

    fn give_key(&mut self, player: &Player, key: Key) {
        self.identity.iter_mut().for_each(|identity| identity.key = Some(key));
        self.reply(&key_message(player, key));
    }

    pub(super) async fn set_password(&mut self, password: Password) -> Result<(), Error> {
        let player = self.named()?;
        let why = format!("a password needs {} characters or more", Password::SHORTEST);
        require(password.is_long_enough(), Code::BadArgument, why)?;
        match player.registered() {
            Some(_) => self.count_change()?,
            None => self.count_registration()?,
        }
        let hash = self.hash(password).await?;
        if player.registered().is_some() {
            let in_use = (self.key().map(|key| key.hash()), self.public_key());
            self.services.players.set_password(&player, hash, in_use).await?;
        } else {
            self.register_guest(&player, Some(hash)).await?;
        }
        tracing::info!(player = %player.name(), "set a password");

        let name = &player.name();
        let sentence =
            format!("Your password is set. To come back, type LOGIN {name} and that password.");
        self.reply(&Message::said(verbs::PASSWORD, &sentence));
        if self.permit.way == Way::Tcp
            && !std::mem::replace(&mut self.has_had_password_warning, true)
        {
            self.tip("Do not reuse a real password here: this connection is not encrypted.");
        }
        Ok(())
    }

    /// A guest who came back by their SSH key is given a further one.
    pub(super) async fn repeat_key(&mut self) -> Result<Message, Error> {
        let player = self.named()?;
        match self.key() {
            Some(key) => Ok(key_message(&player, key)),
            None if player.registered().is_none() => self.add_key(&player).await,
            None => Err(not_allowed(
                "this connection came in without a key, and the server keeps no copy. KEY SPARE \
                 gives you a further one",
            )),
        }
    }

    pub(super) async fn spare_key(&mut self) -> Result<Message, Error> {
        let player = self.named()?;
        let why = "a guest has only one key. Type KEY";
        require(player.registered().is_some(), Code::NotRegistered, why)?;
        self.add_key(&player).await
    }

    async fn add_key(&mut self, player: &Player) -> Result<Message, Error> {
        let (Services { store, metrics, .. }, key) = (self.services, Key::random());
        self.count_change()?;
        let is_added = metrics.commit(store.add_spare_key(player.row, key.hash())).await?;
        is_added.then_some(()).ok_or_else(deleted)?;
        self.identity.iter_mut().for_each(|identity| identity.key = identity.key.or(Some(key)));
        Ok(key_message(player, key))
    }

    pub(super) async fn unregister(&mut self, name: Option<Name>) -> Result<Message, Error> {
        let player = self.named()?;
        let (own, is_registered) = (player.name(), player.registered().is_some());
        require(is_registered, Code::NotRegistered, "a guest has no account to delete")?;
        let entrant = "you are on the class list, so only your teacher can delete you";
        require(self.entrant().await?.is_none(), Code::NotAllowed, entrant)?;
        let unsure = format!(
            "to delete your name, chips and rounds for good, type UNREGISTER {own} in full"
        );
        require(name == Some(own), Code::BadArgument, unsure)?;
        let connection = self.services.players.delete(&player).await?;
        // Another connection may have come back as them meanwhile.
        if let Some(other) = connection.filter(|other| other.id != self.permit.id()) {
            other.close(CloseReason::Bye(Farewell::Replaced));
        }
        // The room hears this first, so that it stores nothing of their last hand.
        self.services.directory.rename_player(player.id, None);
        self.leave().await;
        self.identity = None;
        tracing::info!(player = %player.name(), "unregistered");
        let sentence = "All that was stored of you is deleted. Type JOIN to play as a guest.";
        Ok(Message::said(verbs::UNREGISTER, sentence))
    }

    /// Whether `text` would tell others a key to this player.
    pub(super) fn gives_key_away(&self, text: &str) -> bool {
        self.key().is_some_and(|key| key.hash().is_in(text))
            || self.player().is_some_and(|player| player.key().is_in(text))
    }
}

fn key_message(player: &Player, key: Key) -> Message {
    let (name, registered) = (player.name(), player.registered().is_some());
    Message::Key { player: name, key: key.to_string(), registered }
}
