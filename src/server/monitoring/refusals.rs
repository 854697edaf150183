//! The log of who was turned away, for fail2ban. docs/proxies.md has the filter that reads it.

use std::net::IpAddr;

use crate::server::connection::admission::Origin;
use crate::server::connection::transport::Way;
use crate::server::limits;
use crate::server::throttle::Throttles;

pub const NO_PROXY_HEADER: &str = "no_proxy_header";
pub const FOREIGN_SITE: &str = "foreign_site";

pub struct RefusalLog(Throttles<{ limits::LOG_THROTTLES }>);

impl RefusalLog {
    pub fn new() -> Self {
        Self(Throttles::new(limits::LOGGED_REFUSALS))
    }

    /// The line has no span, and nothing that a client typed, so no client can forge one.
    pub fn record(&self, cause: &'static str, address: IpAddr, way: Way) {
        if self.0.take(Origin::of(address)) {
            tracing::warn!(parent: None, %cause, address = %address.to_canonical(), %way, "refused");
        }
    }
}
