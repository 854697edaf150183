//! `RESUME` and `REGISTER`, and the limits on guessing.

use std::sync::Arc;

use tokio::time::Instant;

use super::lobby::not_joined;
use super::{Identity, Session};
use crate::protocol::{Code, Error, Message, RoomConfig};
use crate::records::Key;
use crate::server::limits;
use crate::server::players::Player;
use crate::server::room::{Entry, Purpose, Step};
use crate::server::services::Services;
use crate::store::Registration;

fn too_many_guesses() -> Error {
    Error::new(Code::TooFast, "too many wrong tries. Wait a few seconds, and try again")
}

impl Session<'_> {
    /// Refuses a password from a connection or an address that has guessed too often.
    pub(super) fn check_guessing(&self) -> Result<(), Error> {
        let allowed =
            self.guesses.allows(limits::GUESSES, Instant::now()) && self.address_may_guess();
        allowed.then_some(()).ok_or_else(too_many_guesses)
    }

    fn address_may_guess(&self) -> bool {
        self.permit
            .usage(|used| used.guesses.allows(limits::GUESSES_BY_ADDRESS, Instant::now()))
            .unwrap_or(true)
    }

    /// A right key is only ever delayed for its address, so that nobody can lock a neighbour out.
    async fn pace_key(&self) -> Result<(), Error> {
        if !self.guesses.allows(limits::GUESSES, Instant::now()) {
            return Err(too_many_guesses());
        }
        if !self.address_may_guess() {
            tokio::time::sleep(limits::GUESSES_BY_ADDRESS.every).await;
        }
        Ok(())
    }

    pub(super) fn count_wrong_guess(&mut self) {
        let now = Instant::now();
        self.services.refusals.record(
            "bad_key_or_password",
            self.permit.peer().ip(),
            self.permit.way,
        );
        self.guesses.spend(limits::GUESSES, now);
        self.permit.usage(|used| used.guesses.take(limits::GUESSES_BY_ADDRESS, now));
    }

    pub(super) async fn resume(&mut self, key: Option<Key>) -> Result<(), Error> {
        self.pace_key().await?;
        let Some(player) = self.take_over(key).await? else {
            self.count_wrong_guess();
            let message = "that key is unknown or has expired. Check it, or JOIN afresh";
            return Err(Error::new(Code::BadKey, message));
        };
        if self.player().is_none_or(|current| current.id != player.id) {
            // In line for the lease at once, ahead of any later `RESUME` with the same key.
            let (lease, ()) = tokio::join!(biased; player.lease(), async {
                self.leave().await;
                drop(self.let_go());
            });
            self.identity = Some(Identity { _lease: lease, player: Arc::clone(&player) });
        }
        tracing::info!(player = %player.name, "resumed");
        if self.return_to_room(&player).await.is_none() {
            player.set_visit(None);
            self.reply(&Message::Resume {
                player: player.name.clone(),
                registered: player.row().is_some(),
                room: None,
            });
        }
        Ok(())
    }

    async fn take_over(&self, key: Option<Key>) -> Result<Option<Arc<Player>>, Error> {
        let (services, outbox) = (self.services, &self.permit.outbox);
        let Some(key) = key.map(|key| key.hash()) else { return Ok(None) };
        if let Some(player) = services.players.resume(key, outbox) {
            return Ok(Some(player));
        }
        let Some((row, registration)) = services.store.find(key).await? else { return Ok(None) };
        services.odds.prepare_grading().await?;
        services.players.load(row, registration);
        Ok(services.players.resume(key, outbox))
    }

    /// Goes back to where the player was. If that room closed behind them, it opens again.
    async fn return_to_room(&mut self, player: &Arc<Player>) -> Option<()> {
        let config = player.visit()?.room;
        let gone = || Error::new(Code::NoSuchRoom, "");
        let is_same = |open: &Arc<RoomConfig>| (*open == config).then_some(()).ok_or_else(gone);
        let reopen = || {
            player
                .visit()
                .and_then(|visit| visit.place)
                .map(|_| Arc::clone(&config))
                .ok_or_else(gone)
        };
        self.wait_out_noise(self.services.directory.find(&config.name).as_ref()).await.ok()?;
        let entry = Entry::new(Some(Arc::clone(player)), Purpose::Resume, self.permit.origin());
        let (request, answer) = self.passage(player.id, Step::Enter(entry)).request();
        let room = self.services.directory.send(&config.name, is_same, reopen, request).ok()?;
        answer.await.ok()?;
        self.room = Some(room);
        Some(())
    }

    pub(super) async fn register(&mut self) -> Result<Message, Error> {
        let (services, now) = (self.services, Instant::now());
        let player = Arc::clone(self.player().ok_or_else(not_joined)?);
        if player.row().is_none() && !services.players.has_room_to_register() {
            return Err(Error::new(
                Code::ServerFull,
                "the server can register no more players. Play on as a guest",
            ));
        }
        let by_address = || {
            self.permit.usage(|used| used.registrations.take(limits::REGISTRATIONS_BY_ADDRESS, now))
        };
        if !self.registrations.take(limits::REGISTRATIONS, now) || by_address() == Some(false) {
            return Err(Error::new(
                Code::TooFast,
                "too many registrations. Wait a minute, and try again",
            ));
        }
        services.odds.prepare_grading().await?;

        let _settling = player.settling().await;
        let (name, key) = (player.name.clone(), Key::random());

        let registration = Registration {
            name: name.clone(),
            key: key.hash(),
            password: None,
            first_game: self.settings().rules.game(),
            accounts: player.wallet(|wallet| wallet.accounts().to_vec()),
        };
        let Services { metrics, store, .. } = services;
        let row = match player.row() {
            Some(row) => metrics.commit(store.set_key(row, key.hash())).await?.then_some(row),
            None => metrics.commit(store.register(registration)).await?,
        };
        let taken = || Error::new(Code::NameTaken, "that name is registered. JOIN under another");
        let row = row.ok_or_else(taken)?;
        services.players.register(&player, row, key.hash());
        tracing::info!(player = %name, "registered");
        Ok(Message::Key { player: name, key: key.to_string(), registered: true })
    }
}
