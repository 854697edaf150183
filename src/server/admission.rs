//! Who is connected, and the limits on connections and on addresses.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use tracing::Span;

use super::outbox::{Closure, Outbox};
use super::throttle::Throttle;
use super::{Lock, Server, limits};

/// An address as the limits count it. One subscriber holds a whole IPv6 /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin(IpAddr);

impl Origin {
    /// Loopback has no origin, and so no limits by address.
    pub fn of(address: IpAddr) -> Option<Self> {
        match address.to_canonical() {
            local if local.is_loopback() => None,
            IpAddr::V6(v6) => Some(Self(Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into())),
            v4 => Some(Self(v4)),
        }
    }
}

/// What is known of one origin.
#[derive(Default)]
pub struct Conduct {
    connections: usize,
    pub guesses: Throttle,
    pub registrations: Throttle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Full {
    #[error("The server is full. Please try again later.")]
    Server,
    #[error("The server is full for your address. Close another connection, and try again.")]
    Address,
}

impl Full {
    pub fn cause(self) -> &'static str {
        match self {
            Self::Server => "server_full",
            Self::Address => "address_full",
        }
    }
}

#[derive(Default)]
pub struct Admission(Lock<State>);

#[derive(Default)]
struct State {
    last_id: u64,
    connections: HashMap<u64, Arc<Outbox>>,
    origins: HashMap<Origin, Conduct>,
}

/// One connection's place, given up on drop.
pub struct Pass {
    pub server: Arc<Server>,
    id: u64,
    peer: SocketAddr,
    pub outbox: Arc<Outbox>,
}

impl Pass {
    pub fn request(server: &Arc<Server>, peer: SocketAddr) -> Result<Self, Full> {
        let (state, origin) = (&mut *server.admission.0.lock(), Origin::of(peer.ip()));
        if state.connections.len() >= server.config.max_connections {
            return Err(Full::Server);
        }
        if let Some(origin) = origin {
            if state.origins.len() >= state.connections.len() + limits::REMEMBERED_ADDRESSES {
                state.origins.retain(|_, conduct| conduct.connections > 0);
            }
            let conduct = state.origins.entry(origin).or_default();
            if conduct.connections >= server.config.max_per_address {
                return Err(Full::Address);
            }
            conduct.connections += 1;
        }
        state.last_id += 1;
        let outbox = Arc::new(Outbox::default());
        state.connections.insert(state.last_id, Arc::clone(&outbox));
        server.metrics.connections.inc();
        Ok(Self { server: Arc::clone(server), id: state.last_id, peer, outbox })
    }

    pub fn origin(&self) -> Option<Origin> {
        Origin::of(self.peer.ip())
    }

    /// Made for each step that may log. Kept for good, it would add to every player's memory.
    pub fn span(&self) -> Span {
        tracing::info_span!("connection", id = self.id, peer = %self.peer)
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        // A room may know of the outbox for a moment longer, and must not keep the socket open.
        self.outbox.detach();
        self.server.admission.0.lock().connections.remove(&self.id);
        self.server.admission.conduct(self.origin(), |conduct| conduct.connections -= 1);
        self.server.metrics.connections.dec();
    }
}

impl Admission {
    /// Looks at an origin's record. Loopback has none.
    pub fn conduct<T>(
        &self,
        origin: Option<Origin>,
        look: impl FnOnce(&mut Conduct) -> T,
    ) -> Option<T> {
        self.0.lock().origins.get_mut(&origin?).map(look)
    }

    /// How many connections and origins are remembered.
    #[cfg(test)]
    pub fn sizes(&self) -> [usize; 2] {
        let state = self.0.lock();
        [state.connections.len(), state.origins.len()]
    }

    pub fn close_all(&self, closure: Closure) {
        self.0.lock().connections.values().for_each(|outbox| outbox.close(closure));
    }
}
