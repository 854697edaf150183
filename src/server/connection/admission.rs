//! Who is connected, and the limits on connections and on addresses.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;
use tracing::Span;

use crate::server::address::site::Site;
use crate::server::config::Config;
use crate::server::connection::transport::{Login, Way};
use crate::server::connection::{Budget, CloseReason, Outbox};
use crate::server::limits;
use crate::server::monitoring::metrics::Metrics;
use crate::server::throttle::{Throttle, Throttles};

/// An address as the limits count it. One subscriber holds a whole IPv6 /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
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

/// What one origin has used of its limits.
#[derive(Default)]
pub struct OriginUsage {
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

pub struct Admission {
    state: Mutex<State>,
    most: usize,
    most_by_origin: usize,
    first_word: Duration,
    closing: Arc<Semaphore>,
    open: Gauge,
    budget: Arc<Budget>,
    logged_visits: Throttles<{ limits::LOG_THROTTLES }>,
}

#[derive(Default)]
struct State {
    last_id: u64,
    connections: HashMap<u64, Arc<Outbox>>,
    origins: HashMap<Origin, OriginUsage>,
}

/// One connection's place among the limits, given up on drop.
pub struct ConnectionPermit {
    pub admission: Arc<Admission>,
    pub peer: SocketAddr,
    pub way: Way,
    pub login: Option<Box<Login>>,
    /// The server's address, as the client knows it.
    pub asked_for: Option<Site>,
    /// When any handshake, and the first command, must have come.
    pub deadline: Instant,
    pub outbox: Arc<Outbox>,
}

impl Admission {
    pub fn new(config: &Config, metrics: &Metrics) -> Arc<Self> {
        Arc::new(Self {
            state: Mutex::default(),
            most: config.max_connections,
            most_by_origin: config.max_per_address,
            first_word: config.first_word,
            closing: Arc::new(Semaphore::new(limits::CLOSING_SOCKETS)),
            open: metrics.connections.clone(),
            budget: Arc::new(Budget::new(metrics.unread_output.clone())),
            logged_visits: Throttles::new(limits::LOGGED_VISITS),
        })
    }

    /// Counts a new connection. No limit by address applies until it is located.
    pub fn reserve(self: &Arc<Self>, way: Way) -> Result<ConnectionPermit, Full> {
        let state = &mut *self.state.lock();
        let spare = if way == Way::Console { limits::SPARE_CONSOLES } else { 0 };
        if state.connections.len() >= self.most.saturating_add(spare) {
            return Err(Full::Server);
        }
        state.last_id += 1;
        let outbox = Arc::new(Outbox::new(state.last_id, Arc::clone(&self.budget)));
        state.connections.insert(state.last_id, Arc::clone(&outbox));
        self.open.inc();
        Ok(ConnectionPermit {
            admission: Arc::clone(self),
            peer: (Ipv4Addr::LOCALHOST, 0).into(),
            way,
            login: None,
            asked_for: None,
            deadline: Instant::now() + self.first_word,
            outbox,
        })
    }

    /// One of the descriptors that are set aside for sockets that are closing.
    pub fn closing_slot(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.closing).try_acquire_owned().ok()
    }

    /// Whenever unread output is over its budget, drops those who are furthest behind.
    pub async fn enforce_budget(&self) {
        loop {
            self.budget.exceeded().await;
            let state = self.state.lock();
            let backlogs =
                state.connections.values().map(|outbox| (outbox.backlog().bytes, outbox));
            let mut behind: Vec<_> = backlogs.filter(|_| !self.budget.has_slack()).collect();
            behind.sort_unstable_by_key(|&(bytes, _)| bytes);
            while let Some((1.., outbox)) = behind.pop().filter(|_| !self.budget.has_slack()) {
                outbox.close(CloseReason::SlowReader);
            }
        }
    }

    pub fn close_all(&self, reason: CloseReason) {
        self.state.lock().connections.values().for_each(|outbox| outbox.close(reason));
    }

    #[cfg(test)]
    pub fn admit(self: &Arc<Self>, peer: SocketAddr) -> Result<ConnectionPermit, Full> {
        let mut permit = self.reserve(Way::Tcp)?;
        permit.locate(peer).map(|()| permit)
    }

    /// How many connections and origins are remembered.
    #[cfg(test)]
    pub fn sizes(&self) -> [usize; 2] {
        let state = self.state.lock();
        [state.connections.len(), state.origins.len()]
    }
}

impl ConnectionPermit {
    /// Counts the connection against its client's real address. It is called once.
    pub fn locate(&mut self, peer: SocketAddr) -> Result<(), Full> {
        let state = &mut *self.admission.state.lock();
        if let Some(origin) = Origin::of(peer.ip()) {
            if state.origins.len() >= state.connections.len() + limits::REMEMBERED_ADDRESSES {
                state.origins.retain(|_, usage| usage.connections > 0);
            }
            let usage = state.origins.entry(origin).or_default();
            if usage.connections >= self.admission.most_by_origin {
                return Err(Full::Address);
            }
            usage.connections += 1;
        }
        self.peer = peer;
        Ok(())
    }

    /// The connection's number.
    pub fn id(&self) -> u64 {
        self.outbox.id
    }

    pub fn origin(&self) -> Option<Origin> {
        Origin::of(self.peer.ip())
    }

    /// Looks at the record of this connection's origin. Loopback has none.
    pub fn usage<T>(&self, look: impl FnOnce(&mut OriginUsage) -> T) -> Option<T> {
        let origin = self.origin()?;
        self.admission.state.lock().origins.get_mut(&origin).map(look)
    }

    /// For a line that a client can cause as often as it likes.
    pub fn may_log(&self) -> bool {
        self.admission.logged_visits.take(self.origin())
    }

    /// Made for each step that may log. Kept for good, it would add to every player's memory.
    pub fn span(&self) -> Span {
        tracing::info_span!("connection", id = self.id(), peer = %self.peer)
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        // A room may know of the outbox for a moment longer, and must add nothing to it.
        self.outbox.close(CloseReason::Broken);
        self.usage(|usage| usage.connections -= 1);
        self.admission.state.lock().connections.remove(&self.id());
        self.admission.open.dec();
    }
}
