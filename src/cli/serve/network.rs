//! The flags that say where the server listens, and the sockets that follow from them.

use std::fmt::Write;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

use anyhow::{Context, bail};
use clap::builder::FalseyValueParser;
use tokio::net::TcpListener;

use crate::server::{self, Endpoints, Listener, Network, Proxies, Site, TcpDoor, WebDoor};
use crate::store::{Loaded, Store};

const WEB_PORT: u16 = 7080;
const SSH_PORT: u16 = 7022;

#[derive(clap::Args)]
pub struct NetworkArgs {
    /// The port for nc, telnet and bots; 0 picks a free one
    #[arg(long, env = "CARDROOM_PORT", value_name = "N", default_value_t = 7000)]
    port: u16,

    /// The port for browsers [default: 7080, or 0 under --port 0]
    #[arg(long, env = "CARDROOM_WEB_PORT", value_name = "N|off")]
    web_port: Option<OptionalPort>,

    /// The port for ssh [default: 7022, or 0 under --port 0]
    #[arg(long, env = "CARDROOM_SSH_PORT", value_name = "N|off")]
    ssh_port: Option<OptionalPort>,

    /// An address to listen on; may repeat [default: 127.0.0.1 and ::1]
    #[arg(long, env = "CARDROOM_HOST", value_name = "ADDR", value_delimiter = ',')]
    host: Vec<String>,

    /// The address that players open, such as https://cards.example.org
    /// [default: whichever a player came to]
    #[arg(long, env = "CARDROOM_PUBLIC_URL", value_name = "URL")]
    public_url: Option<Site>,

    /// Leave nc and its port out of INVITE, as when a firewall closes it
    #[arg(long, env = "CARDROOM_NO_NC_INVITE", value_parser = FalseyValueParser::new())]
    no_nc_invite: bool,

    /// A proxy whose TCP and SSH connections begin with a PROXY header; may repeat
    #[arg(long, env = "CARDROOM_PROXY_FROM", value_name = "ADDR[/BITS]", value_delimiter = ',')]
    proxy_from: Vec<Network>,

    /// A proxy whose X-Forwarded-For is believed; may repeat
    #[arg(long, env = "CARDROOM_WEB_PROXY_FROM", value_name = "ADDR[/BITS]")]
    #[arg(value_delimiter = ',')]
    web_proxy_from: Vec<Network>,
}

#[derive(Clone, Copy)]
enum OptionalPort {
    Number(u16),
    Off,
}

impl FromStr for OptionalPort {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("off") {
            return Ok(Self::Off);
        }
        text.parse().map(Self::Number).map_err(|_| "expected a port from 0 to 65535, or off")
    }
}

/// The listening sockets of each way in. One that is off has none.
pub struct Sockets {
    pub tcp: Vec<TcpListener>,
    pub web: Vec<TcpListener>,
    pub ssh: Vec<TcpListener>,
}

impl NetworkArgs {
    pub fn listen(&self) -> anyhow::Result<Sockets> {
        let hosts = self.hosts()?;
        Ok(Sockets {
            tcp: server::bind(&hosts, self.port, "--port")?,
            web: self.bind_optional(&hosts, self.web_port, WEB_PORT, "--web-port")?,
            ssh: match self.ssh_port {
                named if cfg!(feature = "ssh") => {
                    self.bind_optional(&hosts, named, SSH_PORT, "--ssh-port")?
                }
                None | Some(OptionalPort::Off) => Vec::new(),
                Some(_) => {
                    bail!("this build has no SSH. Drop --ssh-port, or build with --features ssh")
                }
            },
        })
    }

    /// A port that nobody asked for is no reason not to start.
    fn bind_optional(
        &self,
        hosts: &[IpAddr],
        named: Option<OptionalPort>,
        usual: u16,
        flag: &'static str,
    ) -> anyhow::Result<Vec<TcpListener>> {
        Ok(match named {
            Some(OptionalPort::Off) => Vec::new(),
            Some(OptionalPort::Number(port)) => server::bind(hosts, port, flag)?,
            None => server::bind(hosts, if self.port == 0 { 0 } else { usual }, flag)
                .unwrap_or_else(|error| {
                    tracing::warn!("{error}. Starting as if with {flag} off");
                    Vec::new()
                }),
        })
    }

    fn hosts(&self) -> anyhow::Result<Vec<IpAddr>> {
        let mut hosts = Vec::new();
        for host in &self.host {
            let found = (host.trim().trim_matches(['[', ']']), 0).to_socket_addrs();
            let found = found.with_context(|| format!("--host {host:?} is not an address"))?;
            hosts.extend(found.map(|address| address.ip()));
        }
        Ok(hosts)
    }

    pub fn endpoints(&self, sockets: &Sockets) -> Endpoints {
        let port = |listeners| addresses(listeners).next().map(|address| address.port());
        Endpoints {
            hosts: addresses(&sockets.tcp).map(|address| address.ip()).collect(),
            tcp_port: port(&sockets.tcp).unwrap_or(self.port),
            hides_tcp: self.no_nc_invite,
            web_port: port(&sockets.web),
            ssh_port: port(&sockets.ssh),
            public_url: self.public_url.clone(),
            proxies: Proxies(self.proxy_from.clone()),
            web_proxies: Proxies(self.web_proxy_from.clone()),
        }
    }
}

impl Sockets {
    /// Puts a door on each, and returns the lines that tell whoever started the server that it is
    /// ready.
    #[cfg_attr(not(feature = "ssh"), expect(unused_variables, unused_mut))]
    pub async fn open(
        self,
        store: &Store,
        loaded: &Loaded,
    ) -> anyhow::Result<(Vec<Listener>, String)> {
        let mut lines = String::new();
        let ways =
            [("listening on ", &self.tcp), ("web on http://", &self.web), ("ssh on ", &self.ssh)];
        for (words, listeners) in ways {
            for address in addresses(listeners) {
                writeln!(lines, "{words}{address}")?;
            }
        }
        let mut doors =
            vec![Listener::each(self.tcp, TcpDoor), Listener::each(self.web, WebDoor::default())];
        #[cfg(feature = "ssh")]
        if !self.ssh.is_empty() {
            let door = server::SshDoor::open(store, loaded).await?;
            for (fingerprint, note) in door.fingerprints().zip(["", " (ECDSA)"]) {
                writeln!(lines, "ssh host key {fingerprint}{note}")?;
            }
            doors.push(Listener::each(self.ssh, door));
        }
        Ok((doors.into_iter().flatten().collect(), lines))
    }
}

fn addresses(listeners: &[TcpListener]) -> impl Iterator<Item = SocketAddr> {
    listeners.iter().filter_map(|listener| listener.local_addr().ok())
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        network: NetworkArgs,
    }

    #[tokio::test]
    async fn a_taken_port_is_an_error_only_if_it_was_named() {
        let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
        let port = taken.local_addr().unwrap().port();
        let args = Flags::parse_from(["cardroom", "--port", "7000"]).network;
        let bind = |named| args.bind_optional(&[], named, port, "--web-port");

        assert!(bind(None).unwrap().is_empty());
        let error = bind(Some(OptionalPort::Number(port))).unwrap_err().to_string();
        assert!(error.ends_with("pick another with --web-port"), "{error}");
    }
}
