//! Names, times and networks, as operators type and read them.

use std::net::IpAddr;
use std::time::Duration;

use ipnet::IpNet;

use crate::engine::Name;
use crate::protocol::{Code, Error};

const LONGEST_TERM: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
/// One subscriber holds a whole IPv6 /64.
const SUBSCRIBER_BITS: u8 = 64;
/// IPv4 addresses, written as IPv6, share a prefix of this length.
const MAPPED_BITS: u8 = 96;

/// A name as it is shown, which for an operator is after an `@`.
pub fn title(name: &Name, is_operator: bool) -> String {
    format!("{}{name}", if is_operator { "@" } else { "" })
}

/// Capitals make no difference, so `30M` is minutes, not months.
pub(super) fn term(text: &str) -> Result<Duration, Error> {
    let length = humantime::parse_duration(&text.to_lowercase()).ok();
    let length = length.filter(|length| (Duration::from_secs(1)..=LONGEST_TERM).contains(length));
    let advice = "give a time such as 90s, 30m, 12h or 7d, or none to make it for good";
    length.ok_or_else(|| Error::new(Code::BadArgument, advice))
}

/// Reads `ADDR[/BITS]`.
pub(super) fn network(text: &str) -> Result<IpNet, Error> {
    let parsed = text.parse().map(unmapped).or_else(|_| text.parse().map(network_of));
    parsed.map_err(|_| {
        let advice = "that is not an address. Give one such as 192.0.2.7, or 192.0.2.0/24";
        Error::new(Code::BadArgument, advice)
    })
}

fn unmapped(network: IpNet) -> IpNet {
    let bits = network.prefix_len().checked_sub(MAPPED_BITS);
    let narrowed = bits.zip(Some(network.addr().to_canonical()).filter(IpAddr::is_ipv4));
    narrowed.map_or(network, |(bits, address)| IpNet::new_assert(address, bits)).trunc()
}

/// All the addresses that whoever has this one can use.
pub fn network_of(address: IpAddr) -> IpNet {
    match address.to_canonical() {
        IpAddr::V6(v6) if !v6.is_loopback() => IpNet::new_assert(address, SUBSCRIBER_BITS).trunc(),
        single => single.into(),
    }
}

/// A single address is shown without its `/32`.
pub fn network_text(network: IpNet) -> String {
    let is_single = network.prefix_len() == network.max_prefix_len();
    if is_single { network.addr().to_string() } else { network.to_string() }
}

/// `for 1h 30m`, or with no end, `for good`.
pub fn for_how_long(left: Option<Duration>) -> String {
    left.map_or("for good".to_owned(), |left| format!("for {}", roughly(left.as_secs().max(1))))
}

/// The largest unit and the next, rounded up, as in `6d 23h`.
pub(super) fn roughly(seconds: u64) -> String {
    const UNITS: [(u64, char); 4] = [(86_400, 'd'), (3600, 'h'), (60, 'm'), (1, 's')];
    let step = UNITS.windows(2).find(|pair| seconds >= pair[0].0).map_or(1, |pair| pair[1].0);
    let mut rest = seconds.next_multiple_of(step);
    let parts = UNITS.iter().filter_map(|&(size, unit)| {
        let count = rest / size;
        rest %= size;
        (count > 0 || (seconds, size) == (0, 1)).then(|| format!("{count}{unit}"))
    });
    parts.collect::<Vec<_>>().join(" ")
}
