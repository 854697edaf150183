//! Finding, renaming and deleting players, guests or not, and carrying them over a restart.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::MutexGuard;
use tokio::time::Instant;

use super::departures::Departure;
use super::known::{Entry, Presence};
use super::stored::deleted;
use super::{NameHold, Player, Players};
use crate::engine::{Name, PlayerId};
use crate::games::Preset;
use crate::protocol::{Code, Error};
use crate::records::{Account, Key, KeyHash, RowId};
use crate::server::connection::Outbox;
use crate::server::limits;

/// A player, as they were when they were looked for.
#[derive(Clone)]
pub struct Found {
    pub name: Name,
    pub row: Option<RowId>,
    /// `None` for a registered player who is not in memory.
    pub player: Option<Arc<Player>>,
    pub connection: Option<Arc<Outbox>>,
}

/// A player who is in memory.
pub struct Remembered {
    pub player: Arc<Player>,
    pub key: KeyHash,
    /// Zero for one who is connected.
    pub away_for: Duration,
}

impl Found {
    /// Waits out a guest's registering, and keeps them from it while the guard is held.
    async fn settled(&self) -> (Self, Option<MutexGuard<'_, ()>>) {
        let Some(player) = &self.player else { return (self.clone(), None) };
        let settling = player.settling().await;
        (Self { row: player.row(), ..self.clone() }, Some(settling))
    }

    fn of(entry: &Entry) -> Self {
        let (player, connection) = (Arc::clone(&entry.player), entry.connection().cloned());
        Self { name: player.name.clone(), row: player.row(), player: Some(player), connection }
    }
}

impl Players {
    /// The registered player of this name, or else the connected guest, or else the latest one.
    pub fn find(&self, name: &Name) -> Option<Found> {
        let state = self.state.lock();
        if let Some((name, row)) = state.register.spelling(name).zip(state.register.row(name)) {
            let stored =
                || Found { name: name.clone(), row: Some(row), player: None, connection: None };
            return Some(state.known.by_row(row).map_or_else(stored, Found::of));
        }
        let connected = state.known.connected(name).and_then(|(own, _)| state.known.get(own.id));
        connected.or_else(|| state.known.gone_guest(name)).map(Found::of)
    }

    fn must_find(&self, name: &Name) -> Result<Found, Error> {
        let unknown = || Error::new(Code::BadArgument, format!("there is no player called {name}"));
        self.find(name).ok_or_else(unknown)
    }

    /// A room that they are in goes on showing the old name, so they should have left it.
    pub async fn rename(&self, old: &Name, new: Name) -> Result<Found, Error> {
        let _in_step = self.in_step.write().await;
        let found = self.must_find(old)?;
        let (found, _settling) = found.settled().await;
        {
            let mut state = self.state.lock();
            // Their own name does not stand in the way of its look-alikes.
            let own = found.row.map(|_| &found.name);
            own.inspect(|name| state.register.looks.remove(name));
            let free = if new == found.name { Ok(()) } else { state.check_free(&new) };
            own.inspect(|name| state.register.looks.insert(name));
            free?;
            state.claimed.insert(new.clone());
        }
        let _hold = NameHold { players: self, name: new.clone() };
        if let Some(row) = found.row
            && !self.metrics.commit(self.store.rename(row, new.clone())).await?
        {
            return Err(Error::new(Code::NameTaken, format!("{new} is registered. Pick another")));
        }
        let mut state = self.state.lock();
        if let Some(row) = found.row {
            state.register.remove(&found.name);
            state.register.insert(new.clone(), row);
        }
        if let Some(player) = &found.player {
            state.known.change(player.id, |entry| entry.player = entry.player.rename(new));
        }
        Ok(found)
    }

    /// Leaves nothing of the player. Any connection of theirs is the caller's to deal with.
    pub async fn delete(&self, name: &Name) -> Result<Found, Error> {
        let _in_step = self.in_step.write().await;
        let found = self.must_find(name)?;
        let (found, _settling) = found.settled().await;
        if let Some(row) = found.row {
            self.metrics.commit(self.store.delete(row)).await?;
        }
        let mut state = self.state.lock();
        state.register.remove(name);
        let removed = found.player.as_ref().and_then(|player| state.known.remove(player.id));
        Ok(removed.as_ref().map_or(found, Found::of))
    }

    /// Leaves the new key as the only way in. Any connection of theirs is the caller's to close.
    pub async fn reset_key(&self, name: &Name) -> Result<(Found, Key), Error> {
        let (_in_step, key) = (self.in_step.write().await, Key::random());
        let found = self.must_find(name)?;
        let (mut found, _settling) = found.settled().await;
        if let Some(row) = found.row
            && !self.metrics.commit(self.store.reset_key(row, key.hash())).await?
        {
            return Err(deleted());
        }
        if let Some(id) = found.player.as_ref().map(|player| player.id) {
            self.state.lock().known.change(id, |entry| {
                entry.key = key.hash();
                found = Found::of(entry);
            });
        }
        Ok((found, key))
    }

    pub fn remembered(&self) -> Vec<Remembered> {
        let remembered = |Entry { player, key, presence }: &Entry| {
            let away_for = match presence {
                Presence::Connected(_) => Duration::ZERO,
                Presence::Away(departure) => departure.at.elapsed(),
            };
            Remembered { player: Arc::clone(player), key: *key, away_for }
        };
        self.state.lock().known.all().map(remembered).collect()
    }

    pub fn last_id(&self) -> u64 {
        self.state.lock().last_id
    }

    pub fn skip_ids_to(&self, last_id: u64) {
        self.state.lock().last_id = last_id;
    }

    /// Brings back someone whom the last server remembered, before any connection is accepted.
    /// `None` if their time has run out, or their name is now another's or no longer theirs.
    pub fn restore(
        &self,
        id: PlayerId,
        name: Name,
        key: KeyHash,
        row: Option<RowId>,
        accounts: Vec<(Preset, Account)>,
        away_for: Duration,
    ) -> Option<Arc<Player>> {
        let mut state = self.state.lock();
        if away_for >= limits::AWAY_TIME || state.register.row(&name) != row {
            return None;
        }
        let (player, now) = (Arc::new(Player::new(id, name, row, accounts)), Instant::now());
        let at = now.checked_sub(away_for).unwrap_or(now);
        let presence =
            Presence::Away(Box::new(Departure { has_played: player.has_played(), at, player: id }));
        state.known.put(Entry { player: Arc::clone(&player), key, presence }, None);
        Some(player)
    }
}
