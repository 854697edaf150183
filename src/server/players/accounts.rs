//! Registering, renaming and deleting players, and changing their ways in.

use std::sync::Arc;

use super::player::Player;
use super::registry::{NameHold, Players, State};
use crate::engine::Name;
use crate::games::Preset;
use crate::protocol::{Code, Error};
use crate::records::{Fingerprint, Key, KeyHash, PasswordHash};
use crate::server::connection::Outbox;
use crate::server::limits;
use crate::server::refusing::require;
use crate::store::{Failed, Lookup, Registration};

/// A player, and their connection when they were looked for.
pub struct Found {
    pub player: Arc<Player>,
    pub connection: Option<Arc<Outbox>>,
}

pub fn deleted() -> Error {
    Error::new(Code::NotRegistered, "that player has been deleted")
}

impl Players {
    /// The registered player of this name, or else the connected guest, or else the latest one.
    pub async fn find(&self, name: &Name) -> Result<Option<Found>, Failed> {
        let row = {
            let State { register, known, .. } = &*self.state.lock();
            register.row(name).or_else(|| Some(known.get(known.connected(name)?.0)?.row))
        };
        let _in_step = self.in_step.read().await;
        let found = self.load(row.map_or_else(|| Lookup::Guest(name.clone()), Lookup::Row)).await?;
        Ok(found.map(|(player, _)| self.with_connection(player)))
    }

    pub fn with_connection(&self, player: Arc<Player>) -> Found {
        let connection =
            self.state.lock().known.speaker(player.id).map(|own| Arc::clone(&own.outbox));
        Found { player, connection }
    }

    /// Makes a connected guest's name and accounts permanent, under a new key.
    pub async fn register(
        &self,
        player: &Player,
        key: KeyHash,
        password: Option<PasswordHash>,
        first_game: Preset,
    ) -> Result<(), Error> {
        let _settling = player.settling().await;
        let name = player.name();
        self.state.lock().start_registering(&name)?;
        let _hold = NameHold { players: self, name: name.clone() };
        let accounts = player.wallet(|wallet| wallet.accounts().to_vec());
        let registration = Registration { name: name.clone(), key, password, first_game, accounts };
        let stored = self.metrics.commit(self.store.register(player.row, registration)).await;
        let mut state = self.state.lock();
        state.register.looks.remove(&name);
        stored?.then_some(()).ok_or_else(|| name_went(&name))?;
        state.register.insert(name, player.row);
        player.register();
        player.set_key(key);
        Ok(())
    }

    /// Gives a registered player a new key in place of the old one and any spares.
    pub async fn replace_key(&self, player: &Player, key: KeyHash) -> Result<(), Error> {
        self.change_way_in(self.store.set_key(player.row, key)).await.map(|()| player.set_key(key))
    }

    /// Leaves the new key as the only way in. Any connection of theirs is the caller's to close.
    pub async fn reset_key(&self, player: &Player) -> Result<Key, Error> {
        let (key, _settling) = (Key::random(), player.settling().await);
        self.change_way_in(self.store.reset_key(player.row, key.hash())).await?;
        player.set_key(key.hash());
        Ok(key)
    }

    /// A change of password ends every key but those `in_use`.
    pub async fn set_password(
        &self,
        player: &Player,
        hash: PasswordHash,
        in_use: (Option<KeyHash>, Option<Fingerprint>),
    ) -> Result<(), Error> {
        self.change_way_in(self.store.set_password(player.row, hash, in_use)).await
    }

    async fn change_way_in(
        &self,
        write: impl Future<Output = Result<bool, Failed>>,
    ) -> Result<(), Error> {
        let _in_step = self.in_step.write().await;
        self.metrics.commit(write).await?.then_some(()).ok_or_else(deleted)
    }

    /// A table that they sit at goes on showing the old name, so they should leave it.
    pub async fn rename(&self, player: &Player, new: Name) -> Result<(), Error> {
        let (_settling, _in_step) = (player.settling().await, self.in_step.write().await);
        let (old, is_registered) = (player.name(), player.registered().is_some());
        {
            let mut state = self.state.lock();
            // Their own name does not stand in the way of its look-alikes.
            let own = is_registered.then_some(&old);
            own.inspect(|name| state.register.looks.remove(name));
            let free = if new == old { Ok(()) } else { state.check_free(&new) };
            own.inspect(|name| state.register.looks.insert(name));
            free?;
            state.claimed.insert(new.clone());
        }
        let _hold = NameHold { players: self, name: new.clone() };
        if !self.metrics.commit(self.store.rename(player.row, new.clone())).await? {
            return Err(Error::new(Code::NameTaken, format!("{new} is registered. Pick another")));
        }
        let mut state = self.state.lock();
        if is_registered {
            state.register.remove(&old);
            state.register.insert(new.clone(), player.row);
        }
        state.known.rename(player, new);
        Ok(())
    }

    /// Leaves nothing of the player. Returns their connection, which is the caller's to deal with.
    pub async fn delete(&self, player: &Player) -> Result<Option<Arc<Outbox>>, Error> {
        let (_settling, _in_step) = (player.settling().await, self.in_step.write().await);
        self.metrics.commit(self.store.delete(player.row)).await?;
        let mut state = self.state.lock();
        if player.registered().is_some() {
            state.register.remove(&player.name());
        }
        Ok(state.known.disconnect(player).map(|speaker| speaker.outbox))
    }
}

impl State {
    /// Holds the name and its look-alikes while the store is written.
    fn start_registering(&mut self, name: &Name) -> Result<(), Error> {
        let why = "the server can register no more players. Play on as a guest";
        require(self.register.len() < limits::REGISTERED_PLAYERS, Code::ServerFull, why)?;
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
