//! The names that are in use, and the way from a stored player to the one copy in memory.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, Weak};
use std::time::Duration;

use futures::FutureExt;
use parking_lot::Mutex;
use tokio::sync::{self, RwLock};

use super::known::Known;
use super::player::Player;
use super::register::Register;
use crate::engine::Name;
use crate::protocol::{Code, Error};
use crate::records::{RoomAddress, Whereabouts};
use crate::server::clock;
use crate::server::connection::Outbox;
use crate::server::monitoring::metrics::Metrics;
use crate::store::{Failed, Lookup, PlayerRecord, Registered, Store};

/// How soon the name of a player whom another program has registered is protected.
const FOLLOW_EVERY: Duration = Duration::from_secs(1);

/// A player as they are in memory, which is fresher, and as they are stored.
type Loaded = (Arc<Player>, PlayerRecord);

pub struct Players {
    pub(super) state: Mutex<State>,
    pub(super) store: Arc<Store>,
    pub(super) metrics: Arc<Metrics>,
    /// Read from finding a player in the store until they are connected, and written while a way
    /// to find them changes, so that a key that has ended lets nobody in.
    pub(super) in_step: RwLock<()>,
    /// The ids that the store has set aside for new guests.
    pub(super) ids: sync::Mutex<Range<i64>>,
}

#[derive(Default)]
pub(super) struct State {
    pub register: Register,
    /// Names that are on their way to a room, or to the store.
    pub claimed: HashSet<Name>,
    pub known: Known,
}

/// A hold on a name in [`State::claimed`], which ends on drop.
pub(super) struct NameHold<'a> {
    pub players: &'a Players,
    pub name: Name,
}

impl Drop for NameHold<'_> {
    fn drop(&mut self) {
        self.players.state.lock().claimed.remove(&self.name);
    }
}

impl Players {
    /// `registered` are the players in `store`.
    pub fn new(store: Arc<Store>, metrics: Arc<Metrics>, registered: Vec<Registered>) -> Arc<Self> {
        let mut state = State::default();
        state.register.catch_up(registered);
        let (in_step, ids) = Default::default();
        let players = Arc::new(Self { state: Mutex::new(state), store, metrics, in_step, ids });
        if players.store.is_on_disk() {
            tokio::spawn(Self::follow_store(Arc::downgrade(&players)));
        }
        players
    }

    async fn follow_store(players: Weak<Self>) {
        while let Some(players) = tokio::time::sleep(FOLLOW_EVERY).map(|()| players.upgrade()).await
        {
            let _in_step = players.in_step.read().await;
            let last = players.state.lock().register.last_read;
            if let Ok(newer) = players.store.registered_after(last).await {
                players.state.lock().register.catch_up(newer);
            }
        }
    }

    pub(super) async fn load(&self, by: Lookup) -> Result<Option<Loaded>, Failed> {
        let Some(record) = self.store.find(by.clone(), clock::moment()).await? else {
            return Ok(None);
        };
        if let Some(player) = self.state.lock().known.get(record.row.into()) {
            return Ok(Some((player, record)));
        }
        // A room may have stored a result of theirs, and let go of them, since that was read.
        let Some(record) = self.store.find(by, clock::moment()).await? else { return Ok(None) };
        let State { known, register, .. } = &mut *self.state.lock();
        let player =
            known.get(record.row.into()).unwrap_or_else(|| Arc::new(Player::new(record.clone())));
        known.insert(&player);
        known.keep_for_a_while(&player);
        if record.is_registered {
            register.insert(record.name.clone(), record.row);
        }
        Ok(Some((player, record)))
    }

    /// The connection that has this name.
    pub fn connection_of(&self, name: &Name) -> Option<Arc<Outbox>> {
        self.state.lock().known.connected(name).map(|(_, speaker)| Arc::clone(&speaker.outbox))
    }

    /// Notes that the connection no longer speaks for the player. It is false if another does.
    pub fn release(&self, player: &Arc<Player>, outbox: &Outbox) -> bool {
        let known = &mut self.state.lock().known;
        let is_own = known.speaker(player.id).is_none_or(|speaker| speaker.outbox.id == outbox.id);
        if is_own {
            known.disconnect(player);
            known.keep_for_a_while(player);
        }
        is_own
    }

    /// Stores the room that `RESUME` takes them to, and whether their connection has gone.
    pub async fn store_whereabouts(
        &self,
        player: &Player,
        room: Option<RoomAddress>,
        is_gone: bool,
    ) -> Result<(), Failed> {
        let (gone, ignored) = (is_gone.then(clock::moment), player.ignored().hashes());
        let at = Whereabouts { gone, room, ignored };
        self.metrics.commit(self.store.move_to(player.row, at, player.has_played())).await
    }

    /// How many names are claimed, and how many players and names are connected.
    #[cfg(test)]
    pub fn sizes(&self) -> [usize; 3] {
        let state = self.state.lock();
        let [players, names] = state.known.sizes();
        [state.claimed.len(), players, names]
    }
}

impl State {
    pub fn check_free(&self, name: &Name) -> Result<(), Error> {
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
}
