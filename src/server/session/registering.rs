//! `REGISTER`, `PASSWORD`, `KEY` and `UNREGISTER`: what a player does to their own way back.

use std::sync::Arc;

use tokio::time::Instant;

use super::Session;
use super::lobby::not_joined;
use crate::engine::Name;
use crate::protocol::{Code, Error, Farewell, Message, NoticeCode, verbs};
use crate::records::{Key, Password, PasswordHash};
use crate::server::connection::CloseReason;
use crate::server::connection::transport::Way;
use crate::server::limits;
use crate::server::players::{Player, deleted};
use crate::server::services::Services;

impl Session<'_> {
    fn named(&self) -> Result<Arc<Player>, Error> {
        self.player().cloned().ok_or_else(not_joined)
    }

    /// The key that this connection was given, or came back with.
    fn key(&self) -> Option<Key> {
        self.identity.as_ref()?.key
    }

    pub(super) async fn register(&mut self) -> Result<(), Error> {
        let player = self.named()?;
        self.count_registration()?;
        let Some(row) = player.row() else { return self.register_guest(&player, None).await };
        let key = Key::random();
        self.services.players.replace_key(row, key.hash()).await?;
        self.give_key(&player, key);
        self.reply(&NoticeCode::Tip.saying("Your old key has stopped working."));
        self.link_if_keyed().await;
        Ok(())
    }

    fn count_registration(&mut self) -> Result<(), Error> {
        let now = Instant::now();
        let permit = self.permit;
        let by_address =
            || permit.usage(|used| used.registrations.take(limits::REGISTRATIONS_BY_ADDRESS, now));
        if !self.allowances().registrations.take(limits::REGISTRATIONS, now)
            || by_address() == Some(false)
        {
            let message = "too many registrations. Wait a minute, and try again";
            return Err(Error::new(Code::TooFast, message));
        }
        Ok(())
    }

    fn count_change(&mut self) -> Result<(), Error> {
        let allowed = self.allowances().secret_changes.take(limits::SECRET_CHANGES, Instant::now());
        let message = "too many changes. Wait a few seconds, and try again";
        allowed.then_some(()).ok_or_else(|| Error::new(Code::TooFast, message))
    }

    async fn register_guest(
        &mut self,
        player: &Player,
        password: Option<PasswordHash>,
    ) -> Result<(), Error> {
        let (key, game) = (Key::random(), self.settings().rules.game());
        self.services.players.register(player, key.hash(), password, game).await?;
        self.services.odds.prepare_grading();
        tracing::info!(player = %player.name, "registered");
        self.give_key(player, key);
        self.link_if_keyed().await;
        Ok(())
    }

    fn give_key(&mut self, player: &Player, key: Key) {
        self.identity.iter_mut().for_each(|identity| identity.key = Some(key));
        self.reply(&key_message(player, key));
    }

    pub(super) async fn set_password(&mut self, password: Password) -> Result<(), Error> {
        let (player, Services { players, store, metrics, .. }) = (self.named()?, self.services);
        if !password.is_long_enough() {
            let message = format!("a password needs {} characters or more", Password::SHORTEST);
            return Err(Error::new(Code::BadArgument, message));
        }
        if player.row().is_some() { self.count_change() } else { self.count_registration() }?;
        let turn = self.unless_closed(players.hasher.turn(self.permit.origin())).await?;
        let hash = turn.hash(password).await?;
        drop(turn);
        if let Some(row) = player.row() {
            let in_use = self.key().map(|key| key.hash());
            let is_set = metrics.commit(store.set_password(row, hash, in_use)).await?;
            is_set.then_some(()).ok_or_else(deleted)?;
        } else {
            self.register_guest(&player, Some(hash)).await?;
        }
        tracing::info!(player = %player.name, "set a password");

        let name = &player.name;
        let sentence =
            format!("Your password is set. To come back, type LOGIN {name} and that password.");
        self.reply(&Message::said(verbs::PASSWORD, &sentence));
        if self.permit.way == Way::Tcp
            && !std::mem::replace(&mut self.has_had_password_warning, true)
        {
            let warning = "Do not reuse a real password here: this connection is not encrypted.";
            self.reply(&NoticeCode::Tip.saying(warning));
        }
        Ok(())
    }

    pub(super) fn repeat_key(&self) -> Result<Message, Error> {
        let message = "this connection came in without a key, and the server keeps no copy. \
                       KEY SPARE gives you a further one";
        let (player, key) = (self.named()?, self.key());
        Ok(key_message(&player, key.ok_or_else(|| Error::new(Code::NotAllowed, message))?))
    }

    pub(super) async fn spare_key(&mut self) -> Result<Message, Error> {
        let (player, Services { store, metrics, .. }) = (self.named()?, self.services);
        let guest = || Error::new(Code::NotRegistered, "a guest has only one key. Type KEY");
        let (row, key) = (player.row().ok_or_else(guest)?, Key::random());
        self.count_change()?;
        let is_added = metrics.commit(store.add_spare_key(row, key.hash())).await?;
        is_added.then_some(()).ok_or_else(deleted)?;
        self.identity.iter_mut().for_each(|identity| identity.key = identity.key.or(Some(key)));
        Ok(key_message(&player, key))
    }

    pub(super) async fn unregister(&mut self, name: Option<Name>) -> Result<Message, Error> {
        let player = self.named()?;
        if player.row().is_none() {
            return Err(Error::new(Code::NotRegistered, "a guest has no account to delete"));
        }
        if self.entrant().await?.is_some() {
            let message = "you are on the class list, so only your teacher can delete you";
            return Err(Error::new(Code::NotAllowed, message));
        }
        if name.is_none_or(|name| name != player.name) {
            let message = format!(
                "to delete your name, chips and rounds for good, type UNREGISTER {} in full",
                player.name
            );
            return Err(Error::new(Code::BadArgument, message));
        }
        let deleted = self.services.players.delete(&player.name).await?;
        // Another connection may have come back as them meanwhile.
        if let Some(other) = deleted.connection.filter(|other| other.id != self.permit.id()) {
            other.close(CloseReason::Bye(Farewell::Replaced));
        }
        self.leave().await;
        self.services.directory.forget_player(&deleted.name, deleted.row);
        self.identity = None;
        tracing::info!(player = %player.name, "unregistered");
        let sentence = "All that was stored of you is deleted. Type JOIN to play as a guest.";
        Ok(Message::said(verbs::UNREGISTER, sentence))
    }

    /// Whether `text` would tell others a key to this player.
    pub(super) fn gives_key_away(&self, text: &str) -> bool {
        self.key().is_some_and(|key| key.hash().is_in(text))
            || self.player().is_some_and(|player| self.services.players.is_key_in(player, text))
    }
}

fn key_message(player: &Player, key: Key) -> Message {
    let (name, registered) = (player.name.clone(), player.row().is_some());
    Message::Key { player: name, key: key.to_string(), registered }
}
