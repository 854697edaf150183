//! Registered players, between the store and memory.

use std::sync::{Arc, Weak};
use std::time::Duration;

use futures::FutureExt;

use super::{NameHold, Player, Players, Proof, State};
use crate::engine::Name;
use crate::games::Preset;
use crate::protocol::{Code, Error};
use crate::records::{KeyHash, PasswordHash, RowId};
use crate::server::limits;
use crate::store::{Failed, Registration};

/// How soon the name of a player whom another program has registered is protected.
const FOLLOW_EVERY: Duration = Duration::from_secs(1);

pub fn deleted() -> Error {
    Error::new(Code::NotRegistered, "that player has been deleted")
}

impl Players {
    /// The player whose key this is.
    pub async fn prove(&self, key: KeyHash) -> Result<Option<Proof>, Failed> {
        let known = self.state.lock().known.by_key(key).map(|entry| Arc::clone(&entry.player));
        match known {
            Some(player) => Ok(Some(Proof { player, key })),
            None => self.load(self.store.find(key)).await,
        }
    }

    /// The player who was found as `seen`, unless their key or password has changed since.
    pub async fn prove_row(
        &self,
        row: RowId,
        seen: &Registration,
    ) -> Result<Option<Proof>, Failed> {
        let is_same = |now: &Registration| (now.key, &now.password) == (seen.key, &seen.password);
        let find = async { Ok(self.store.find_by_row(row).await?.filter(|(_, now)| is_same(now))) };
        self.load(find).await
    }

    /// Takes in the player whom `find` reads, unless they are in memory, which is fresher.
    async fn load(
        &self,
        find: impl Future<Output = Result<Option<(RowId, Registration)>, Failed>>,
    ) -> Result<Option<Proof>, Failed> {
        let _in_step = self.in_step.read().await;
        let Some((row, Registration { name, key, accounts, .. })) = find.await? else {
            return Ok(None);
        };
        let mut state = self.state.lock();
        if let Some(entry) = state.known.by_row(row) {
            return Ok(Some(Proof { player: Arc::clone(&entry.player), key }));
        }
        // The name is held while its guest registers, and they must not be in memory twice.
        if state.claimed.contains(&name) {
            return Ok(None);
        }
        state.register.insert(name.clone(), row);
        let player = Arc::new(Player::new(state.next_id(), name, Some(row), accounts));
        state.known.forget_some();
        state.known.insert(Arc::clone(&player), key);
        Ok(Some(Proof { player, key }))
    }

    pub async fn registration(&self, name: &Name) -> Result<Option<(RowId, Registration)>, Failed> {
        let Some(row) = self.state.lock().register.row(name) else { return Ok(None) };
        self.store.find_by_row(row).await
    }

    pub(super) async fn follow_store(players: Weak<Self>) {
        while let Some(players) = tokio::time::sleep(FOLLOW_EVERY).map(|()| players.upgrade()).await
        {
            let _in_step = players.in_step.read().await;
            let last = players.state.lock().register.last_read();
            if let Ok(newer) = players.store.registered_after(last).await {
                players.state.lock().register.catch_up(newer);
            }
        }
    }

    /// Makes a connected guest's name and accounts permanent, under a new key.
    pub async fn register(
        &self,
        player: &Player,
        key: KeyHash,
        password: Option<PasswordHash>,
        first_game: Preset,
    ) -> Result<(), Error> {
        let (name, _settling) = (player.name.clone(), player.settling().await);
        self.state.lock().start_registering(&name)?;
        let _hold = NameHold { players: self, name: name.clone() };
        let accounts = player.wallet(|wallet| wallet.accounts().to_vec());
        let registration = Registration { name: name.clone(), key, password, first_game, accounts };
        let stored = self.metrics.commit(self.store.register(registration)).await;

        let mut state = self.state.lock();
        state.register.looks.remove(&name);
        let row = stored?.ok_or_else(|| name_went(&name))?;
        state.register.insert(name, row);
        player.set_row(row);
        state.known.change(player.id, |entry| entry.key = key);
        Ok(())
    }

    /// Gives a registered player a new key in place of the old one and any spares.
    pub async fn replace_key(&self, row: RowId, key: KeyHash) -> Result<(), Error> {
        let _in_step = self.in_step.write().await;
        self.metrics
            .commit(self.store.set_key(row, key))
            .await?
            .then_some(())
            .ok_or_else(deleted)?;
        let known = &mut self.state.lock().known;
        if let Some(id) = known.by_row(row).map(|entry| entry.player.id) {
            known.change(id, |entry| entry.key = key);
        }
        Ok(())
    }
}

impl State {
    /// Holds the name and its look-alikes while the store is written.
    fn start_registering(&mut self, name: &Name) -> Result<(), Error> {
        if self.register.len() >= limits::REGISTERED_PLAYERS {
            let message = "the server can register no more players. Play on as a guest";
            return Err(Error::new(Code::ServerFull, message));
        }
        if self.register.looks.contains(name) || !self.claimed.insert(name.clone()) {
            return Err(name_went(name));
        }
        self.register.looks.insert(name);
        Ok(())
    }
}

fn name_went(name: &Name) -> Error {
    let message =
        format!("{name}, or a name that looks like it, is registered. JOIN under another name");
    Error::new(Code::NameTaken, message)
}
