//! The players who are in memory: those who are connected, or were in the last day.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use tokio::time::Instant;

use super::Player;
use super::departures::{Departure, Departures, Source};
use crate::engine::{Name, PlayerId};
use crate::records::{KeyHash, RowId};
use crate::server::connection::Outbox;
use crate::server::connection::admission::ConnectionPermit;

/// Each departure adds one player, so forgetting a few each time keeps up.
const FORGOTTEN_AT_ONCE: usize = 4;

/// Enough of a hash to tell keys apart, which are all random.
type KeyPrefix = [u8; 8];

fn prefix(key: KeyHash) -> KeyPrefix {
    std::array::from_fn(|index| key.0[index])
}

pub struct Entry {
    pub player: Arc<Player>,
    pub key: KeyHash,
    pub presence: Presence,
}

pub enum Presence {
    Connected(Arc<Outbox>),
    Away(Box<Departure>),
}

impl Entry {
    pub fn connection(&self) -> Option<&Arc<Outbox>> {
        match &self.presence {
            Presence::Connected(outbox) => Some(outbox),
            Presence::Away(_) => None,
        }
    }

    pub fn is_long_gone(&self) -> bool {
        matches!(&self.presence, Presence::Away(departure) if departure.has_expired())
    }

    /// A registered player's key never runs out.
    fn has_expired(&self) -> bool {
        self.is_long_gone() && self.player.row().is_none()
    }
}

#[derive(Default)]
pub struct Known {
    /// Boxed, since up to half of a map is empty.
    entries: HashMap<PlayerId, Box<Entry>>,
    keys: HashMap<KeyPrefix, PlayerId>,
    rows: HashMap<RowId, PlayerId>,
    /// Many may have had a name, but only one at a time is connected under it.
    connected: HashMap<Name, PlayerId>,
    gone: HashMap<Name, BTreeSet<PlayerId>>,
    departures: Departures,
}

impl Known {
    pub fn get(&self, id: PlayerId) -> Option<&Entry> {
        self.entries.get(&id).map(Box::as_ref).filter(|entry| !entry.has_expired())
    }

    pub fn all(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values().map(Box::as_ref).filter(|entry| !entry.has_expired())
    }

    pub fn by_key(&self, key: KeyHash) -> Option<&Entry> {
        self.get(*self.keys.get(&prefix(key))?).filter(|entry| entry.key == key)
    }

    pub fn by_row(&self, row: RowId) -> Option<&Entry> {
        self.get(*self.rows.get(&row)?)
    }

    pub fn connected(&self, name: &Name) -> Option<(&Arc<Player>, &Arc<Outbox>)> {
        let entry = self.get(*self.connected.get(name)?)?;
        Some((&entry.player, entry.connection()?))
    }

    /// The latest guest to have had this name, of those who could come back.
    pub fn gone_guest(&self, name: &Name) -> Option<&Entry> {
        self.get(*self.gone.get(name)?.last()?).filter(|entry| entry.player.row().is_none())
    }

    /// Adds a player who is about to connect.
    pub fn insert(&mut self, player: Arc<Player>, key: KeyHash) {
        let departure = Departure { has_played: true, at: Instant::now(), player: player.id };
        self.put(Entry { player, key, presence: Presence::Away(departure.into()) }, None);
    }

    pub fn connect(&mut self, id: PlayerId, outbox: &Arc<Outbox>) {
        self.change(id, |entry| entry.presence = Presence::Connected(Arc::clone(outbox)));
    }

    /// False if another connection speaks for the player.
    pub fn disconnect(&mut self, id: PlayerId, permit: &ConnectionPermit) -> bool {
        let Some(entry) = self.entries.get(&id) else { return true };
        let is_own = entry.connection().is_some_and(|outbox| Arc::ptr_eq(outbox, &permit.outbox));
        if is_own {
            let has_played = entry.player.has_played();
            let source = Source { connection: permit.id(), origin: permit.origin() };
            self.send_away(Departure { has_played, at: Instant::now(), player: id }, Some(source));
            self.forget_some();
        }
        is_own
    }

    fn send_away(&mut self, departure: Departure, source: Option<Source>) {
        if let Some(entry) = self.remove(departure.player) {
            self.put(Entry { presence: Presence::Away(departure.into()), ..entry }, source);
        }
    }

    pub fn forget_some(&mut self) {
        for _ in 0..FORGOTTEN_AT_ONCE {
            let Some(departure) = self.departures.next_to_forget() else { return };
            let player = &self.entries[&departure.player].player;
            if player.row().is_some() && player.wallet(|wallet| wallet.is_at_a_table()) {
                // A room still has their hand, and a copy loaded later would miss its result.
                self.send_away(
                    Departure { has_played: true, at: Instant::now(), ..departure },
                    None,
                );
            } else {
                self.remove(departure.player);
            }
        }
    }

    /// Changes an entry, and every index of it.
    pub fn change(&mut self, id: PlayerId, change: impl FnOnce(&mut Entry)) {
        if let Some(mut entry) = self.remove(id) {
            change(&mut entry);
            self.put(entry, None);
        }
    }

    pub fn put(&mut self, entry: Entry, source: Option<Source>) {
        let (id, name) = (entry.player.id, entry.player.name.clone());
        self.keys.insert(prefix(entry.key), id);
        self.rows.extend(entry.player.row().map(|row| (row, id)));
        match &entry.presence {
            Presence::Connected(_) => _ = self.connected.insert(name, id),
            Presence::Away(departure) => {
                self.gone.entry(name).or_default().insert(id);
                self.departures.insert(**departure, source);
            }
        }
        self.entries.insert(id, Box::new(entry));
    }

    pub fn remove(&mut self, id: PlayerId) -> Option<Entry> {
        let entry = *self.entries.remove(&id)?;
        let name = &entry.player.name;
        self.keys.remove(&prefix(entry.key));
        if let Some(row) = entry.player.row() {
            self.rows.remove(&row);
        }
        if let Presence::Away(departure) = &entry.presence {
            self.departures.remove(**departure);
            if self.gone.get_mut(name).is_some_and(|ids| ids.remove(&id) && ids.is_empty()) {
                self.gone.remove(name);
            }
        } else if self.connected.get(name) == Some(&id) {
            self.connected.remove(name);
        }
        Some(entry)
    }

    /// How many players, keys and departures are remembered.
    #[cfg(test)]
    pub fn sizes(&self) -> [usize; 3] {
        assert!(self.rows.len().max(self.connected.len() + self.gone.len()) <= self.entries.len());
        [self.entries.len(), self.keys.len(), self.departures.len()]
    }
}
