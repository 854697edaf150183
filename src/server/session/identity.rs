//! `RESUME` and `LOGIN`, and the limits on guessing.

use std::sync::Arc;

use futures::TryFutureExt;
use futures::future::OptionFuture;
use tokio::time::Instant;

use super::{Identity, Session};
use crate::engine::Name;
use crate::protocol::{Claimant, Code, Error, Message, RoomOptions};
use crate::records::{Key, Password, PasswordHash, RoomAddress};
use crate::server::limits;
use crate::server::players::{Player, Return};
use crate::server::refusing::require;
use crate::server::rooms::{Purpose, Reservation};
use crate::server::services::Services;
use crate::server::throttle::Throttle;
use crate::store::{Lookup, PlayerRecord};

const TOO_MANY_GUESSES: &str = "too many wrong tries. Wait a few seconds, and try again";

fn wrong_login() -> Error {
    let why = "that name or password is wrong. Without a password, RESUME with your key";
    Error::new(Code::BadPassword, why)
}

fn unchecked() -> Error {
    Error::new(Code::Unavailable, "the password could not be checked. Try again")
}

impl Session<'_> {
    fn may_guess(&self) -> bool {
        let allows = |guesses: Throttle| guesses.allows(limits::GUESSES, Instant::now());
        self.allowances.as_ref().is_none_or(|own| allows(own.guesses))
    }

    fn address_may_guess(&self) -> bool {
        let guesses = self.permit.usage(|used| used.guesses).unwrap_or_default();
        guesses.allows(limits::GUESSES_BY_ADDRESS, Instant::now())
    }

    /// A right key is only ever delayed for its address, so that nobody can lock a neighbour out.
    async fn pace_key(&self) -> Result<(), Error> {
        require(self.may_guess(), Code::TooFast, TOO_MANY_GUESSES)?;
        if !self.address_may_guess() {
            tokio::time::sleep(limits::GUESSES_BY_ADDRESS.every).await;
        }
        Ok(())
    }

    pub(super) fn count_wrong_guess(&mut self) {
        let now = Instant::now();
        let (address, way) = (self.permit.peer.ip(), self.permit.way);
        self.services.refusals.record("bad_key_or_password", address, way);
        self.allowances().guesses.spend(limits::GUESSES, now);
        self.permit.usage(|used| used.guesses.take(limits::GUESSES_BY_ADDRESS, now));
    }

    pub(super) async fn hash(&self, password: Password) -> Result<PasswordHash, Error> {
        let turn = self.turn_at(&self.services.passwords).await?;
        turn.run(move || password.hash()).await?.ok_or_else(unchecked)
    }

    /// A wrong password counts as a guess, and so does any for a player who has none.
    pub(super) async fn try_password(
        &mut self,
        password: Password,
        hash: Option<&PasswordHash>,
    ) -> Result<bool, Error> {
        // An address's guesses are tried in turn, so that many at once cannot outrun its limit.
        let turn = self.turn_at(&self.services.passwords).await?;
        require(self.may_guess() && self.address_may_guess(), Code::TooFast, TOO_MANY_GUESSES)?;
        let is_right = match hash.cloned() {
            Some(hash) => turn.run(move || password.matches(&hash)).await?.ok_or_else(unchecked)?,
            None => false,
        };
        if !is_right {
            self.count_wrong_guess();
        }
        Ok(is_right)
    }

    pub(super) async fn resume(
        &mut self,
        key: Option<Key>,
        claimant: Claimant,
    ) -> Result<(), Error> {
        self.pace_key().await?;
        if let Some(key) = key
            && self.come_back(Lookup::Key(key.hash()), Some(key), None, claimant).await?
        {
            return Ok(());
        }
        self.count_wrong_guess();
        let why = "that key is unknown or has expired. Check it, or JOIN afresh";
        Err(Error::new(Code::BadKey, why))
    }

    pub(super) async fn login(
        &mut self,
        name: Option<Name>,
        password: Password,
    ) -> Result<(), Error> {
        let found =
            OptionFuture::from(name.as_ref().map(|name| self.services.players.registration(name)));
        let found = found.await.transpose()?.flatten();
        let hash = found.as_ref().and_then(|found| found.password.as_ref());
        if self.try_password(password, hash).await?
            && let Some(found) = &found
            && self.come_back(Lookup::Row(found.row), None, hash, Claimant::default()).await?
        {
            return Ok(());
        }
        Err(wrong_login())
    }

    /// Every way of coming back ends here. It is false if nobody is found. A `password` that has
    /// been checked must still be theirs.
    pub(super) async fn come_back(
        &mut self,
        by: Lookup,
        key: Option<Key>,
        password: Option<&PasswordHash>,
        claimant: Claimant,
    ) -> Result<bool, Error> {
        let Services { players, operators, odds, .. } = self.services;
        let check = |found: &PlayerRecord| match password {
            Some(checked) if found.password.as_ref() != Some(checked) => Err(wrong_login()),
            _ => operators.rulings().check_name(&found.name),
        };
        let Some(Return { player, lease, lost_name }) =
            players.come_back(by, check, claimant, &self.permit.outbox).await?
        else {
            return Ok(false);
        };
        if let Some(own) = self.identity.as_mut().filter(|own| own.player.id == player.id) {
            (own.key, own._lease) = (key.or(own.key), lease.at_once());
        } else {
            self.leave().await;
            self.let_go().await;
            self.identity =
                Some(Identity { _lease: lease.wait().await, player: Arc::clone(&player), key });
            self.permit.outbox.with_reader(|reader| reader.ignored.merge(player.ignored()));
            // It only keeps a guest from expiring, so a failing disk need not keep them out.
            let _ = players.store_whereabouts(&player, player.room(), false).await;
        }
        let (name, registered) = (player.name(), player.registered().is_some());
        if registered {
            odds.prepare_grading();
        }
        if self.permit.may_log() {
            tracing::info!(player = %name, "resumed");
        }
        if self.return_to_attempt().is_none() && self.return_to_room(&player).await.is_none() {
            player.move_to(None);
            self.reply(&Message::Resume { player: name.clone(), registered, room: None });
        }
        if let Some(lost) = lost_name {
            self.tip(&format!("Someone else has taken the name {lost}, so you are now {name}."));
        }
        Ok(true)
    }

    /// Goes back to where the player was. If that room closed behind them, it opens again.
    async fn return_to_room(&mut self, player: &Arc<Player>) -> Option<()> {
        let RoomAddress { name, key } = player.room()?;
        // Even a connection that is closing goes in, to take the place of the one that it replaced.
        let _ = self.wait_out_noise(self.services.directory.find(&name).as_ref()).await;
        let visitor = self.visitor(Some(player), None);
        let reservation = self.knock(&name, visitor, Purpose::Resume(key), RoomOptions::default());
        match reservation.and_then(Reservation::enter).await {
            Ok(room) => {
                self.room = Some(room);
                Some(())
            }
            Err(refusal) if refusal.code == Code::NoSuchRoom => None,
            Err(refusal) => {
                self.tip(&format!("You are not back in room {name}: {refusal}."));
                None
            }
        }
    }
}
