//! Every connection that has a session, as operators see it.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::SystemTime;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::rulings::Rulings;
use crate::engine::Name;
use crate::protocol::ConnectionRow;
use crate::records::{Penalty, Sanction, Term};
use crate::server::connection::Outbox;
use crate::server::connection::admission::ConnectionPermit;
use crate::server::connection::transport::Way;
use crate::server::players::Player;

/// By the number of the connection, so oldest first.
#[derive(Default)]
pub struct Callers(Mutex<BTreeMap<u64, Arc<Caller>>>);

pub struct Caller {
    pub outbox: Arc<Outbox>,
    pub address: IpAddr,
    way: Way,
    state: Mutex<State>,
}

struct State {
    player: Option<Arc<Player>>,
    /// Only a player's room is known otherwise.
    watching: Option<Name>,
    /// A muted name that this connection gave up, which does not end the mute.
    muted_as: Option<Name>,
    heard_at: Instant,
}

impl Callers {
    pub fn add(&self, permit: &ConnectionPermit) -> Arc<Caller> {
        let state =
            State { player: None, watching: None, muted_as: None, heard_at: Instant::now() };
        let caller = Arc::new(Caller {
            outbox: Arc::clone(&permit.outbox),
            address: permit.peer.ip().to_canonical(),
            way: permit.way,
            state: Mutex::new(state),
        });
        self.0.lock().insert(permit.id(), Arc::clone(&caller));
        caller
    }

    pub fn remove(&self, permit: &ConnectionPermit) {
        self.0.lock().remove(&permit.id());
    }

    /// Those that are not closing. `cardroom admin` is not one of them.
    pub fn all(&self) -> Vec<Arc<Caller>> {
        let mut all: Vec<_> = self.0.lock().values().cloned().collect();
        all.retain(|caller| caller.way != Way::Console && caller.outbox.closed().is_none());
        all
    }

    pub fn of(&self, outbox: &Outbox) -> Option<Arc<Caller>> {
        self.0.lock().get(&outbox.id).cloned()
    }
}

impl Caller {
    pub fn player(&self) -> Option<Arc<Player>> {
        self.state.lock().player.clone()
    }

    pub fn heard_at(&self, time: Instant) {
        self.state.lock().heard_at = time;
    }

    /// Notes who the connection is now, and where.
    pub fn moved(&self, player: Option<&Arc<Player>>, room: Option<&Name>, rulings: &Rulings) {
        let muted = self.mute(rulings).map(|(name, _)| name);
        player.inspect(|player| player.set_address(self.address));
        let state = &mut *self.state.lock();
        state.muted_as = muted.filter(|name| player.is_none_or(|own| own.name() != *name));
        state.watching = room.filter(|_| player.is_none()).cloned();
        state.player = player.cloned();
    }

    pub fn is_operator(&self, rulings: &Rulings) -> bool {
        self.way == Way::Console
            || self.player().is_some_and(|own| rulings.is_operator(own.registered()))
    }

    /// An operator who is already in is not put out for a neighbour's sake.
    pub fn is_banned(&self, rulings: &Rulings) -> bool {
        self.player().is_some_and(|player| rulings.check_name(&player.name()).is_err())
            || rulings.bans_address(self.address) && !self.is_operator(rulings)
            || self.as_guest(Penalty::Ban, rulings).is_some()
    }

    /// What a guest comes under, for sharing the address of one who has this penalty.
    fn as_guest<'a>(&self, penalty: Penalty, rulings: &'a Rulings) -> Option<(&'a Sanction, Term)> {
        let found = rulings.on_guests_at(penalty, self.address, SystemTime::now())?;
        self.player().filter(|player| player.registered().is_none()).map(|_| found)
    }

    /// The name under which it is muted, if it is, and until when.
    pub fn mute(&self, rulings: &Rulings) -> Option<(Name, Term)> {
        let own = self.player().map(|player| player.name());
        let former = self.state.lock().muted_as.clone();
        let by_name = former.into_iter().chain(own).find_map(|name| {
            rulings.term_of(Penalty::Mute, &name, SystemTime::now()).map(|term| (name, term))
        });
        by_name.or_else(|| {
            let (mute, term) = self.as_guest(Penalty::Mute, rulings)?;
            Some((mute.name.clone()?, term))
        })
    }

    pub fn row(&self, rulings: &Rulings) -> ConnectionRow {
        let player = self.player();
        let visited = player.as_ref().and_then(|player| Some(player.room()?.name));
        let (row, state) =
            (player.as_ref().and_then(|player| player.registered()), self.state.lock());
        ConnectionRow {
            player: player.map(|player| player.name()),
            room: visited.or_else(|| state.watching.clone()),
            address: self.address,
            way: self.way.word(),
            idle: state.heard_at.elapsed().as_secs(),
            registered: row.is_some(),
            operator: rulings.is_operator(row),
        }
    }
}
