//! The log of who was turned away, for fail2ban. docs/proxies.md has the filter that reads it.

use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::admission::Origin;
use super::limits;
use super::throttle::Throttle;
use super::transport::Way;

pub const NO_PROXY_HEADER: &str = "no_proxy_header";
pub const FOREIGN_SITE: &str = "foreign_site";

/// Addresses are spread over a fixed number of throttles. That bounds the log as a whole, and
/// one noisy address cannot use it up to hide another.
pub struct RefusalLog {
    throttles: Mutex<[Throttle; limits::REFUSAL_THROTTLES]>,
    hasher: RandomState,
}

impl RefusalLog {
    pub fn new() -> Self {
        let throttles = Mutex::new([Throttle::default(); limits::REFUSAL_THROTTLES]);
        Self { throttles, hasher: RandomState::new() }
    }

    /// The line has no span, and nothing that a client typed, so no client can forge one.
    pub fn record(&self, cause: &'static str, address: IpAddr, way: Way) {
        let index = self.hasher.hash_one(Origin::of(address)) as usize % limits::REFUSAL_THROTTLES;
        if self.throttles.lock()[index].take(limits::LOGGED_REFUSALS, Instant::now()) {
            tracing::warn!(parent: None, %cause, address = %address.to_canonical(), %way, "refused");
        }
    }
}
