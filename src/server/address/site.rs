//! The start of a web address: what browsers call an origin.

use std::fmt::{self, Display};
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use hyper::Uri;

/// The longest name in the DNS.
const LONGEST_HOST: usize = 253;

/// Two ways to write the same site compare equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub secure: bool,
    /// In lower case. An IPv6 address has no brackets.
    pub host: Box<str>,
    pub port: u16,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadSite {
    #[error("expected an address such as https://cards.example.org or http://192.168.1.5:7080")]
    Malformed,
    #[error("write the name in ASCII, in its xn-- form")]
    NotAscii,
    #[error("the page cannot be served under a path. Give it a name or a port of its own")]
    HasPath,
}

impl Site {
    pub fn at(address: SocketAddr) -> Self {
        Self { secure: false, host: address.ip().to_string().into(), port: address.port() }
    }

    /// The site that a request with this `Host` header was meant for.
    pub fn from_host(header: &str, secure: bool) -> Option<Self> {
        format!("{}://{header}", scheme(secure)).parse().ok()
    }

    pub fn ip(&self) -> Option<IpAddr> {
        self.host.parse().ok()
    }

    /// Whether it is a name of one word, as a machine has on its own network.
    pub fn is_bare_name(&self) -> bool {
        !self.host.contains(['.', ':'])
    }

    /// Whether the name means "this machine" to whoever uses it.
    pub fn is_local(&self) -> bool {
        &*self.host == "localhost"
            || self.ip().is_some_and(|ip| ip.is_loopback() || ip.is_unspecified())
    }
}

fn scheme(secure: bool) -> &'static str {
    if secure { "https" } else { "http" }
}

fn usual_port(secure: bool) -> u16 {
    if secure { 443 } else { 80 }
}

impl FromStr for Site {
    type Err = BadSite;

    fn from_str(text: &str) -> Result<Self, BadSite> {
        if !text.is_ascii() {
            return Err(BadSite::NotAscii);
        }
        let uri: Uri = text.trim().to_ascii_lowercase().parse().map_err(|_| BadSite::Malformed)?;
        let (Some(scheme @ ("http" | "https")), Some(authority)) =
            (uri.scheme_str(), uri.authority())
        else {
            return Err(BadSite::Malformed);
        };
        let secure = scheme == "https";
        let port = match authority.as_str().strip_prefix(authority.host()) {
            Some("") => usual_port(secure),
            Some(_) if !authority.as_str().contains('@') => {
                authority.port_u16().ok_or(BadSite::Malformed)?
            }
            _ => return Err(BadSite::Malformed),
        };
        // The host ends up in commands that people paste into a shell.
        let host = authority.host().trim_matches(['[', ']']);
        let is_plain = host.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:".contains(c));
        if !is_plain || host.starts_with('-') || !(1..=LONGEST_HOST).contains(&host.len()) {
            return Err(BadSite::Malformed);
        }
        if uri.path() != "/" || uri.query().is_some() {
            return Err(BadSite::HasPath);
        }
        Ok(Self { secure, host: host.into(), port })
    }
}

impl Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { secure, host, port } = self;
        let (open, close) = if host.contains(':') { ("[", "]") } else { ("", "") };
        write!(f, "{}://{open}{host}{close}", scheme(*secure))?;
        if *port == usual_port(*secure) { Ok(()) } else { write!(f, ":{port}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_is_written_as_browsers_write_an_origin() {
        for (typed, origin) in [
            ("https://cards.example", "https://cards.example"),
            (" HTTPS://Cards.Example:443/ ", "https://cards.example"),
            ("http://cards.example:80", "http://cards.example"),
            ("http://cards.example:443", "http://cards.example:443"),
            ("http://[2001:DB8::7]:7080", "http://[2001:db8::7]:7080"),
        ] {
            assert_eq!(typed.parse::<Site>().unwrap().to_string(), origin);
        }
    }

    #[test]
    fn anything_else_is_refused_with_its_cause() {
        let malformed = [
            "",
            "null",
            "cards.example",
            "cards.example:7080",
            "ftp://cards.example",
            "https://",
            "http://a:99999",
            "http://a:b",
            "http://ann@cards.example",
            "http://a:1@a:2",
            "http://a;b",
            "http://-v",
        ];
        for text in malformed {
            assert_eq!(text.parse::<Site>(), Err(BadSite::Malformed), "{text}");
        }
        assert_eq!("https://example.org/cards".parse::<Site>(), Err(BadSite::HasPath));
        assert_eq!("https://kärtchen.example".parse::<Site>(), Err(BadSite::NotAscii));
    }
}
