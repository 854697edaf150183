//! Who owns which name and key, and which connection speaks for them.

pub mod decisions;
mod departures;
mod known;
mod lease;
pub mod managing;
mod passwords;
mod player;
mod register;
mod stored;

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::Arc;

use known::{Entry, Known};
pub use lease::{Lease, NextLease};
pub use managing::{Found, Remembered};
use parking_lot::Mutex;
pub use passwords::Hasher;
pub use player::{Player, Visit};
use register::Register;
pub use stored::deleted;
use tokio::sync::RwLock;

use crate::engine::{Name, PlayerId};
use crate::protocol::{Code, Error, Farewell};
use crate::records::{Key, KeyHash};
use crate::server::connection::admission::ConnectionPermit;
use crate::server::connection::{CloseReason, Outbox};
use crate::server::monitoring::metrics::Metrics;
use crate::store::{Registered, Store};

pub struct Players {
    state: Mutex<State>,
    store: Arc<Store>,
    metrics: Arc<Metrics>,
    /// Read while a registered player is copied from the store, and written while one is changed
    /// both there and here, so that no stale copy can undo a change.
    in_step: RwLock<()>,
    pub hasher: Hasher,
}

#[derive(Default)]
struct State {
    last_id: u64,
    register: Register,
    /// Names that are on their way to a room, or to the store.
    claimed: HashSet<Name>,
    known: Known,
}

/// Someone has shown that they are this player. It holds for as long as the player's key does.
pub struct Proof {
    pub player: Arc<Player>,
    key: KeyHash,
}

/// Why a proof did not bring its player back.
pub enum NotResumed {
    Stale,
    NameInUse,
    NameRegistered,
}

/// A hold on a name, which ends on drop.
struct NameHold<'a> {
    players: &'a Players,
    name: Name,
}

impl Drop for NameHold<'_> {
    fn drop(&mut self) {
        self.players.state.lock().claimed.remove(&self.name);
    }
}

/// A new guest's hold on a name. Unless it is confirmed, it changes nothing.
pub struct Claim<'a> {
    hold: NameHold<'a>,
    pub player: Arc<Player>,
    /// A guest who has gone had this name, and could still come back.
    pub has_namesake: bool,
}

impl Claim<'_> {
    pub fn confirm(self, key: KeyHash, outbox: &Arc<Outbox>) -> Lease {
        let known = &mut self.hold.players.state.lock().known;
        known.insert(Arc::clone(&self.player), key);
        known.connect(self.player.id, outbox);
        self.player.next_lease().at_once()
    }
}

impl Players {
    /// `registered` are the players in `store`.
    pub fn new(store: Arc<Store>, metrics: Arc<Metrics>, registered: Vec<Registered>) -> Arc<Self> {
        let mut state = State::default();
        state.register.catch_up(registered);
        let (in_step, hasher) = Default::default();
        let players = Arc::new(Self { state: Mutex::new(state), store, metrics, in_step, hasher });
        if players.store.is_on_disk() {
            tokio::spawn(Self::follow_store(Arc::downgrade(&players)));
        }
        players
    }

    /// Claims a name for a new guest, or makes one up.
    pub fn claim(&self, name: Option<Name>) -> Result<Claim<'_>, Error> {
        let mut state = self.state.lock();
        let name = name.unwrap_or_else(|| state.made_up_name());
        // As a name, it would be shown to the whole room.
        if name.as_str().parse().is_ok_and(|key: Key| state.known.by_key(key.hash()).is_some()) {
            let advice = "that is a key, not a name. Type RESUME, a space, and then the key";
            return Err(Error::new(Code::BadArgument, advice));
        }
        state.check_free(&name)?;
        state.claimed.insert(name.clone());
        Ok(Claim {
            has_namesake: state.known.gone_guest(&name).is_some(),
            player: Arc::new(Player::new(state.next_id(), name.clone(), None, Vec::new())),
            hold: NameHold { players: self, name },
        })
    }

    /// The guest who has this name, or had it last.
    pub fn guest(&self, name: &Name) -> Option<Arc<Player>> {
        let known = &self.state.lock().known;
        let connected = known.connected(name).map(|(player, _)| player);
        let player = connected.or_else(|| Some(&known.gone_guest(name)?.player));
        player.filter(|player| player.row().is_none()).cloned()
    }

    /// Makes `outbox` the player's connection, and closes any other that has their name.
    pub fn take_over(&self, proof: &Proof, outbox: &Arc<Outbox>) -> Result<NextLease, NotResumed> {
        let State { register, claimed, known, .. } = &mut *self.state.lock();
        // Two connections that closed each other would leave nobody to tell the room.
        let entry = known.by_key(proof.key).filter(|_| outbox.closed().is_none());
        let entry @ Entry { player, .. } = entry.ok_or(NotResumed::Stale)?;
        let holder = known.connected(&player.name);
        let other = holder.filter(|(_, connection)| !Arc::ptr_eq(connection, outbox));
        if holder.is_none_or(|(holder, _)| holder.id != player.id) {
            let is_guest = player.row().is_none();
            if is_guest && register.row(&player.name).is_some() {
                return Err(NotResumed::NameRegistered);
            } else if claimed.contains(&player.name) || is_guest && other.is_some() {
                return Err(NotResumed::NameInUse);
            }
        }
        if entry.is_long_gone() {
            player.set_visit(None);
        }
        if let Some((_, connection)) = other {
            connection.close(CloseReason::Bye(Farewell::Replaced));
        }
        let lease = player.next_lease();
        known.connect(player.id, outbox);
        Ok(lease)
    }

    /// Notes that the connection no longer speaks for the player. It is false if another does.
    pub fn release(&self, player: &Player, permit: &ConnectionPermit) -> bool {
        self.state.lock().known.disconnect(player.id, permit)
    }

    /// Whether `text` holds the player's key.
    pub fn is_key_in(&self, player: &Player, text: &str) -> bool {
        let key = self.state.lock().known.get(player.id).map(|entry| entry.key);
        key.is_some_and(|key| key.is_in(text))
    }

    /// How many claims, players, keys and departures are remembered.
    #[cfg(test)]
    pub fn sizes(&self) -> [usize; 4] {
        let state = self.state.lock();
        let [players, keys, departures] = state.known.sizes();
        [state.claimed.len(), players, keys, departures]
    }
}

impl State {
    fn check_free(&self, name: &Name) -> Result<(), Error> {
        let trouble = if self.register.row(name).is_some() {
            "is registered. Pick another name, or if it is yours, RESUME with your key or LOGIN"
        } else if self.register.looks.contains(name) {
            "looks too like a registered player's name. Pick another"
        } else if self.known.connected(name).is_some() || self.claimed.contains(name) {
            "is taken. Pick another name, or RESUME with your key"
        } else {
            return Ok(());
        };
        Err(Error::new(Code::NameTaken, format!("{name} {trouble}")))
    }

    fn next_id(&mut self) -> PlayerId {
        self.last_id += 1;
        PlayerId::Person(self.last_id)
    }

    fn made_up_name(&mut self) -> Name {
        loop {
            let name = Name::of_person(&format!("guest{}", self.last_id + 1));
            if self.check_free(&name).is_ok() && self.known.gone_guest(&name).is_none() {
                return name;
            }
            self.last_id += 1;
        }
    }
}
