//! Who owns which name and key, and which connection speaks for them.

mod player;

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use parking_lot::Mutex;
pub use player::{Player, Visit};
use tokio::time::Instant;

use super::limits;
use super::outbox::{CloseReason, Outbox};
use crate::game::{Name, PlayerId};
use crate::protocol::{Code, Error, Farewell};
use crate::records::KeyHash;
use crate::store::{Registered, Registration, RowId};
use crate::table::HOLD;

pub struct Players(Mutex<State>);

#[derive(Default)]
struct State {
    last_id: u64,
    /// Every registered name, so that a guest's `JOIN` needs no disk.
    registered: HashSet<Name>,
    /// Names whose `JOIN` is on its way to a room.
    claimed: HashSet<Name>,
    /// Those who are connected, or were lately.
    known: HashMap<Name, Entry>,
    names: HashMap<KeyHash, Name>,
    /// Who went away when, oldest first.
    away: VecDeque<(Name, Instant)>,
}

struct Entry {
    player: Arc<Player>,
    key: KeyHash,
    presence: Presence,
}

enum Presence {
    Connected(Arc<Outbox>),
    Away { since: Instant },
}

/// A new guest's hold on a name. Unless it is confirmed, it changes nothing.
pub struct Claim<'a> {
    players: &'a Players,
    pub player: Arc<Player>,
}

impl Claim<'_> {
    /// Makes the name this guest's. The key of any guest who had it before stops working.
    pub fn confirm(self, key: KeyHash, outbox: &Arc<Outbox>) {
        let presence = Presence::Connected(Arc::clone(outbox));
        self.players.0.lock().insert(Entry { player: Arc::clone(&self.player), key, presence });
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.players.0.lock().claimed.remove(&self.player.name);
    }
}

impl Players {
    pub fn new(registered: Vec<Registered>) -> Self {
        let registered = registered.into_iter().map(|player| player.name).collect();
        Self(Mutex::new(State { registered, ..State::default() }))
    }

    /// Claims a name for a new guest, or makes one up.
    pub fn claim(&self, name: Option<Name>) -> Result<Claim<'_>, Error> {
        let mut state = self.0.lock();
        let name = name.unwrap_or_else(|| state.made_up_name());
        let connected = state.connection(&name).is_some();
        let taken = |how| {
            let message = format!("{name} is {how}. Pick another name, or RESUME with your key");
            Err(Error::new(Code::NameTaken, message))
        };
        if state.registered.contains(&name) {
            return taken("registered");
        }
        if connected || !state.claimed.insert(name.clone()) {
            return taken("taken");
        }
        Ok(Claim {
            players: self,
            player: Arc::new(Player::new(state.next_id(), name, None, Vec::new())),
        })
    }

    /// Takes in a registered player from the store, unless they are in memory, which is fresher.
    pub fn load(&self, row: RowId, Registration { name, key, accounts, .. }: Registration) {
        let (mut state, now) = (self.0.lock(), Instant::now());
        if !state.known.contains_key(&name) {
            let player = Arc::new(Player::new(state.next_id(), name.clone(), Some(row), accounts));
            state.insert(Entry { player, key, presence: Presence::Away { since: now } });
            state.note_away(name, now);
        }
    }

    /// Makes `outbox` the connection of the player with this key, and closes any older one.
    pub fn resume(&self, key: KeyHash, outbox: &Arc<Outbox>) -> Option<Arc<Player>> {
        let state = &mut *self.0.lock();
        let entry = state.known.get_mut(state.names.get(&key)?)?;
        match &entry.presence {
            // Two connections that closed each other would leave nobody to tell the room.
            _ if outbox.closed().is_some() => return None,
            Presence::Connected(older) if Arc::ptr_eq(older, outbox) => {}
            Presence::Connected(older) => older.close(CloseReason::Bye(Farewell::Replaced)),
            Presence::Away { .. } if state.claimed.contains(&entry.player.name) => return None,
            Presence::Away { since } if since.elapsed() < HOLD => {}
            Presence::Away { .. } if entry.player.row().is_some() => entry.player.set_visit(None),
            Presence::Away { .. } => return None,
        }
        entry.presence = Presence::Connected(Arc::clone(outbox));
        Some(Arc::clone(&entry.player))
    }

    /// Notes that `outbox` no longer speaks for the player. It is false if another already does.
    pub fn release(&self, player: &Player, outbox: &Arc<Outbox>) -> bool {
        let (mut state, now) = (self.0.lock(), Instant::now());
        let Some(Entry { presence, .. }) = state.known.get_mut(&player.name) else { return false };
        let was_own =
            matches!(presence, Presence::Connected(current) if Arc::ptr_eq(current, outbox));
        if was_own {
            *presence = Presence::Away { since: now };
            state.note_away(player.name.clone(), now);
        }
        was_own
    }

    /// How many claims, players, keys and departures are remembered.
    #[cfg(test)]
    pub fn sizes(&self) -> [usize; 4] {
        let state = self.0.lock();
        [state.claimed.len(), state.known.len(), state.names.len(), state.away.len()]
    }

    pub fn has_room_to_register(&self) -> bool {
        self.0.lock().registered.len() < limits::REGISTERED_PLAYERS
    }

    /// Records a connected player's registration, which is already on disk.
    pub fn register(&self, player: &Player, row: RowId, key: KeyHash) {
        let mut state = self.0.lock();
        player.set_row(row);
        state.registered.insert(player.name.clone());
        if let Some(entry) = state.remove(&player.name) {
            state.insert(Entry { key, ..entry });
        }
    }
}

impl State {
    fn connection(&self, name: &Name) -> Option<&Arc<Outbox>> {
        match &self.known.get(name)?.presence {
            Presence::Connected(outbox) => Some(outbox),
            Presence::Away { .. } => None,
        }
    }

    fn next_id(&mut self) -> PlayerId {
        self.last_id += 1;
        PlayerId::Person(self.last_id)
    }

    fn made_up_name(&mut self) -> Name {
        loop {
            let name = Name::trusted(&format!("guest{}", self.last_id + 1));
            if !self.known.contains_key(&name)
                && !self.registered.contains(&name)
                && !self.claimed.contains(&name)
            {
                return name;
            }
            self.last_id += 1;
        }
    }

    fn insert(&mut self, entry: Entry) {
        let name = entry.player.name.clone();
        self.remove(&name);
        self.names.insert(entry.key, name.clone());
        self.known.insert(name, entry);
    }

    fn remove(&mut self, name: &Name) -> Option<Entry> {
        self.known.remove(name).inspect(|entry| drop(self.names.remove(&entry.key)))
    }

    /// Queues one player to be forgotten, and forgets a few whose time or place has run out.
    fn note_away(&mut self, name: Name, now: Instant) {
        self.away.push_back((name, now));
        for _ in 0..4 {
            let crowded = self.away.len() > limits::AWAY_PLAYERS;
            let Some((name, left)) =
                self.away.pop_front_if(|(_, left)| crowded || *left + HOLD <= now)
            else {
                return;
            };
            match self.known.get(&name) {
                // A room still has their hand, and a copy loaded later would miss its result.
                Some(Entry { presence: Presence::Away { since }, player, .. })
                    if *since == left =>
                {
                    if player.wallet(|wallet| wallet.is_at_a_table()) {
                        self.away.push_back((name, left));
                    } else {
                        self.remove(&name);
                    }
                }
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::Key;

    /// With several workers, a connection can read a `RESUME` just as it is being replaced.
    #[test]
    fn a_replaced_connection_cannot_take_its_player_back() {
        let (players, key) = (Players::new(Vec::new()), Key::random().hash());
        let (older, newer) = (Arc::default(), Arc::default());
        players.claim(None).unwrap().confirm(key, &older);
        assert!(players.resume(key, &newer).is_some());
        assert!(players.resume(key, &older).is_none());
        assert_eq!(newer.closed(), None);
    }
}
