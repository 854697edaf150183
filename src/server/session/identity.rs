//! `RESUME` and `LOGIN`, and the limits on guessing.

use std::sync::Arc;

use futures::future::OptionFuture;
use tokio::time::Instant;

use super::{Identity, Session};
use crate::engine::Name;
use crate::protocol::{Code, Error, Message, NoticeCode, RoomConfig};
use crate::records::{Key, Password, RowId};
use crate::server::limits;
use crate::server::players::{Claim, NotResumed, Player, Proof};
use crate::server::rooms::{Entry, Purpose, Step};
use crate::store::Registration;

fn unknown_key() -> Error {
    Error::new(Code::BadKey, "that key is unknown or has expired. Check it, or JOIN afresh")
}

fn too_many_guesses() -> Error {
    Error::new(Code::TooFast, "too many wrong tries. Wait a few seconds, and try again")
}

impl Session<'_> {
    /// Refuses a password from a connection or an address that has guessed too often.
    pub(super) fn check_guessing(&self) -> Result<(), Error> {
        let allowed = self.may_guess() && self.address_may_guess();
        allowed.then_some(()).ok_or_else(too_many_guesses)
    }

    fn may_guess(&self) -> bool {
        self.allowances
            .as_ref()
            .is_none_or(|own| own.guesses.allows(limits::GUESSES, Instant::now()))
    }

    fn address_may_guess(&self) -> bool {
        self.permit
            .usage(|used| used.guesses.allows(limits::GUESSES_BY_ADDRESS, Instant::now()))
            .unwrap_or(true)
    }

    /// A right key is only ever delayed for its address, so that nobody can lock a neighbour out.
    async fn pace_key(&self) -> Result<(), Error> {
        if !self.may_guess() {
            return Err(too_many_guesses());
        }
        if !self.address_may_guess() {
            tokio::time::sleep(limits::GUESSES_BY_ADDRESS.every).await;
        }
        Ok(())
    }

    pub(super) fn count_wrong_guess(&mut self) {
        let now = Instant::now();
        let (address, way) = (self.permit.peer().ip(), self.permit.way);
        self.services.refusals.record("bad_key_or_password", address, way);
        self.allowances().guesses.spend(limits::GUESSES, now);
        self.permit.usage(|used| used.guesses.take(limits::GUESSES_BY_ADDRESS, now));
    }

    pub(super) async fn resume(&mut self, key: Option<Key>) -> Result<(), Error> {
        self.pace_key().await?;
        let proof = OptionFuture::from(key.map(|key| self.services.players.prove(key.hash())));
        let Some(proof) = proof.await.transpose()?.flatten() else {
            self.count_wrong_guess();
            return Err(unknown_key());
        };
        self.take_over(proof, key).await
    }

    pub(super) async fn login(
        &mut self,
        name: Option<Name>,
        password: Password,
    ) -> Result<(), Error> {
        let players = &self.services.players;
        // An address's guesses are tried in turn, so that many at once cannot outrun its limit.
        let turn = self.unless_closed(players.hasher.turn(self.permit.origin())).await?;
        self.check_guessing()?;
        if let Some(name) = name
            && let Some((row, registration)) = players.registration(&name).await?
            && let Some(hash) = &registration.password
            && turn.verify(password, hash).await?
        {
            drop(turn);
            return self.resume_registered(row, registration).await;
        }
        self.count_wrong_guess();
        let message = "that name or password is wrong. Without a password, RESUME with your key";
        Err(Error::new(Code::BadPassword, message))
    }

    /// For someone who has proved, without a key, that they are this player.
    pub(super) async fn resume_registered(
        &mut self,
        row: RowId,
        registration: Registration,
    ) -> Result<(), Error> {
        let changed = || Error::new(Code::Unavailable, "that player has just changed. Try again");
        let proof = self.services.players.prove_row(row, &registration).await?;
        self.take_over(proof.ok_or_else(changed)?, None).await
    }

    /// Every way of coming back ends here.
    async fn take_over(&mut self, proof: Proof, key: Option<Key>) -> Result<(), Error> {
        let player = Arc::clone(&proof.player);
        self.services.operators.rulings().check_name(&player.name)?;
        let refusal = |trouble| Error::new(Code::BadKey, format!("{} {trouble}", player.name));
        let taken = self.services.players.take_over(&proof, &self.permit.outbox);
        let lease = taken.map_err(|why| match why {
            NotResumed::Stale => unknown_key(),
            NotResumed::NameInUse => {
                refusal("is in use on another connection. Your key works again once that has gone")
            }
            NotResumed::NameRegistered => refusal("has since been registered. JOIN afresh"),
        })?;
        if let Some(own) = self.identity.as_mut().filter(|own| own.player.id == player.id) {
            (own.key, own._lease) = (key.or(own.key), lease.at_once());
        } else {
            self.leave().await;
            drop(self.let_go());
            let lease = lease.wait().await;
            self.identity = Some(Identity { _lease: lease, player: Arc::clone(&player), key });
            self.permit.outbox.with_reader(|reader| reader.ignored.merge(player.take_ignored()));
        }
        if player.row().is_some() {
            self.services.odds.prepare_grading();
        }
        if self.permit.may_log() {
            tracing::info!(player = %player.name, "resumed");
        }
        if self.return_to_attempt().is_none() && self.return_to_room(&player).await.is_none() {
            player.set_visit(None);
            self.reply(&Message::Resume {
                player: player.name.clone(),
                registered: player.row().is_some(),
                room: None,
            });
        }
        Ok(())
    }

    /// Takes on the name that a `JOIN` has just brought into a room.
    pub(super) fn become_guest(&mut self, claim: Claim<'_>, key: Key) {
        if let Some(former) = self.identity.take() {
            self.release(&former.player);
        }
        let player = Arc::clone(&claim.player);
        if let Some(public_key) = self.public_key() {
            player.note_joining_with(public_key, key);
        }
        if claim.has_namesake {
            let sentence = format!(
                "This is a fresh start. If the last {} was you, RESUME with your old key brings \
                 back what you left.",
                player.name
            );
            self.reply(&NoticeCode::Tip.saying(sentence));
        }
        let lease = claim.confirm(key.hash(), &self.permit.outbox);
        self.identity = Some(Identity { _lease: lease, player, key: Some(key) });
    }

    /// Gives up the player. It is false if another connection has taken them over.
    pub(super) fn release(&self, player: &Player) -> bool {
        player.keep_ignored(self.permit.outbox.with_reader(|reader| reader.ignored.clone()));
        self.services.players.release(player, self.permit)
    }

    /// Catches up with a new name that an operator has given.
    pub(super) fn follow_rename(&mut self) {
        if let Some(Identity { player, .. }) = &mut self.identity
            && let Some(renamed) = player.renamed()
        {
            *player = renamed;
        }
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
        // Even a connection that is closing goes in, to take the place of the one that it replaced.
        let _ = self.wait_out_noise(self.services.directory.find(&config.name).as_ref()).await;
        let entry = Entry::new(Some(Arc::clone(player)), Purpose::Resume, self.permit.origin());
        let (request, answer) = self.passage(player.id, Step::Enter(entry)).request();
        let room = self.services.directory.send(&config.name, is_same, reopen, request).ok()?;
        if let Err(refusal) = answer.await {
            let sentence = format!("You are not back in room {}: {refusal}.", config.name);
            self.reply(&NoticeCode::Tip.saying(sentence));
            return None;
        }
        self.room = Some(room);
        Some(())
    }
}
