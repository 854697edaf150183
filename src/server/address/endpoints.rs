use std::net::IpAddr;

use crate::server::address::proxy::Proxies;
use crate::server::address::site::Site;

/// Where the server can be reached, and what stands in front of it.
#[derive(Default)]
pub struct Endpoints {
    /// Every port is open on each of these.
    pub hosts: Vec<IpAddr>,
    pub tcp_port: u16,
    /// Invitations do not name that port.
    pub hides_tcp: bool,
    pub web_port: Option<u16>,
    pub ssh_port: Option<u16>,
    pub public_url: Option<Site>,
    /// Their TCP and SSH connections begin with a PROXY header.
    pub proxies: Proxies,
    /// Their web requests carry `X-Forwarded-For`.
    pub web_proxies: Proxies,
}

impl Endpoints {
    /// An address of ours that other machines can reach, if we listen on any.
    pub fn outside_address(&self) -> Option<IpAddr> {
        let hosts = &self.hosts;
        let listens_on = |address: &IpAddr| {
            let is_every =
                |host: &IpAddr| host.is_unspecified() && host.is_ipv4() == address.is_ipv4();
            hosts.iter().any(|host| host == address || is_every(host))
        };
        // Asked each time, because a laptop moves from one network to another.
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let usable = interfaces
            .filter(|it| !it.is_loopback() && !it.is_link_local() && listens_on(&it.ip()));
        // Among equals, the first is the real network: bridges and tunnels are set up after it.
        let best = usable.min_by_key(|it| (!it.is_oper_up(), it.is_p2p(), it.ip().is_ipv6()));
        best.map(|interface| interface.ip())
    }

    pub fn is_loopback_only(&self) -> bool {
        self.hosts.iter().all(IpAddr::is_loopback)
    }

    /// The lobby's address, if other machines can reach it.
    pub fn outside_page(&self) -> Option<Site> {
        self.public_url.clone().or_else(|| self.page(&self.outside_address()?.to_string()))
    }

    /// The lobby's address, for someone who knows this server as `host`.
    pub fn page(&self, host: &str) -> Option<Site> {
        let own = Site { secure: false, host: host.into(), port: self.web_port? };
        Some(self.public_url.clone().unwrap_or(own))
    }
}
