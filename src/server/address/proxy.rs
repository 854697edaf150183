//! A client's real address, as told by a proxy that the host trusts.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use ipnet::IpNet;
use proxy_header::{ParseConfig, ProxiedAddress, ProxyHeader};
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;

/// Room for the addresses, and for all that proxies add about TLS.
const LONGEST_HEADER: usize = 4096;

/// `ADDR` or `ADDR/BITS`.
#[derive(Clone, Copy, Debug)]
pub struct Network(IpNet);

impl FromStr for Network {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let network =
            text.parse().or_else(|_| text.parse().map(|ip: IpAddr| ip.to_canonical().into()));
        network.map(Self).map_err(|_| "expected an address, such as 127.0.0.1, ::1 or 10.0.0.0/8")
    }
}

/// Where the proxies are whose word is believed.
#[derive(Clone, Debug, Default)]
pub struct Proxies(pub Vec<Network>);

impl Proxies {
    pub fn include(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.0.contains(&address.to_canonical()))
    }

    /// The client named by `X-Forwarded-For` headers that came from one of these proxies.
    ///
    /// Each proxy appends the address that came to it, after whatever the client made up. So the
    /// list is read from its end, and only as far as it was written by proxies.
    pub fn forwarded_for<'a>(
        &self,
        headers: impl DoubleEndedIterator<Item = &'a [u8]>,
    ) -> Option<IpAddr> {
        let entries = headers.flat_map(|header| header.split(|&byte| byte == b','));
        let mut client = None;
        for address in entries.rev().map_while(forwarded_address) {
            client = Some(address);
            if !self.include(address) {
                break;
            }
        }
        client
    }
}

/// Some proxies add the client's port.
fn forwarded_address(entry: &[u8]) -> Option<IpAddr> {
    let entry = str::from_utf8(entry).ok()?.trim();
    entry.parse().or_else(|_| entry.parse().map(|address: SocketAddr| address.ip())).ok()
}

/// Reads a PROXY header, v1 or v2, and not a byte more. A proxy's own health check names nobody.
pub async fn read_header(socket: &mut TcpStream) -> io::Result<Option<ProxiedAddress>> {
    let (mut bytes, mut taken) = (vec![0; LONGEST_HEADER], 0);
    while taken < LONGEST_HEADER {
        let seen = taken + socket.peek(&mut bytes[taken..]).await?;
        if seen == taken {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let config = ParseConfig { include_tlvs: false, ..ParseConfig::default() };
        let (addresses, end) = match ProxyHeader::parse(&bytes[..seen], config) {
            Ok((header, length)) => (Some(header.proxied_address().cloned()), length),
            Err(proxy_header::Error::BufferTooShort) => (None, seen),
            Err(_) => break,
        };
        taken += socket.read_exact(&mut bytes[taken..end]).await?;
        if let Some(addresses) = addresses {
            return Ok(addresses);
        }
    }
    Err(io::ErrorKind::InvalidData.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn proxies(networks: &[&str]) -> Proxies {
        Proxies(networks.iter().map(|network| network.parse().unwrap()).collect())
    }

    #[test]
    fn a_network_is_one_address_or_a_prefix() {
        let proxies = proxies(&["192.0.2.1", " 10.1.2.3/8", "2001:db8::/32"]);
        let included = |address: &str| proxies.include(address.parse().unwrap());
        assert!(
            ["192.0.2.1", "::ffff:192.0.2.1", "10.9.9.9", "2001:db8::7"].map(included) == [true; 4]
        );
        assert!(["192.0.2.2", "11.0.0.1", "2001:db9::7", "127.0.0.1"].map(included) == [false; 4]);
        for bad in ["", "localhost", "10.0.0.0/33", "10.0.0.1:80"] {
            assert!(bad.parse::<Network>().is_err(), "{bad}");
        }
    }

    #[test]
    fn a_forwarded_list_is_believed_only_as_far_as_proxies_wrote_it() {
        let cases: [(&[&[u8]], Option<&str>); 10] = [
            (&[], None),
            (&[b"203.0.113.9"], Some("203.0.113.9")),
            (&[b"127.0.0.1, 203.0.113.9"], Some("203.0.113.9")),
            (&[b"198.51.100.1", b"203.0.113.9,10.0.0.2"], Some("203.0.113.9")),
            (&[b"\xff junk, 203.0.113.9"], Some("203.0.113.9")),
            (&[b"198.51.100.1, unknown, 10.0.0.2"], Some("10.0.0.2")),
            (&[b"198.51.100.1, unknown"], None),
            (&[b"203.0.113.9:4711"], Some("203.0.113.9")),
            (&[b"[2001:db8::7]:4711"], Some("2001:db8::7")),
            (&[b"2001:db8::7"], Some("2001:db8::7")),
        ];
        for (headers, client) in cases {
            let found = proxies(&["10.0.0.0/8"]).forwarded_for(headers.iter().copied());
            assert_eq!(found, client.map(|client| client.parse().unwrap()), "{headers:?}");
        }
    }
}
