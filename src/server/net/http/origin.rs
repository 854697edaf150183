//! Keeps other sites' pages from playing through a visitor's browser.

use std::net::IpAddr;

use hyper::HeaderMap;
use hyper::header::{HOST, HeaderName, ORIGIN};

use crate::server::address::site::Site;

/// The sites that are this server's own, to a request that arrived at `local`.
pub struct OwnSites<'a> {
    pub local: IpAddr,
    pub public: Option<&'a Site>,
}

impl OwnSites<'_> {
    /// Whether the request's `Host` is a name of this server.
    pub fn allow_host(&self, headers: &HeaderMap) -> bool {
        let is_public = |site: &Site| self.public.is_some_and(|public| public.host == site.host);
        !headers.contains_key(HOST)
            || host(headers, false).is_some_and(|site| is_public(&site) || self.answers_to(&site))
    }

    /// Whether the page that made the request is ours. A program has no page, and sends no `Origin`.
    pub fn allow_origin(&self, headers: &HeaderMap) -> bool {
        let is_own = |origin: Site| {
            Some(&origin) == self.public
                || self.answers_to(&origin) && host(headers, origin.secure) == Some(origin)
        };
        !headers.contains_key(ORIGIN) || origin(headers).is_some_and(is_own)
    }

    /// Anyone can point a name of theirs at loopback, to reach a server that is meant to be private.
    /// But nobody owns a name without a dot, such as `localhost` or this machine's own.
    fn answers_to(&self, site: &Site) -> bool {
        !self.local.is_loopback()
            || site.is_bare_name()
            || site.ip().is_some_and(|ip| ip == self.local || ip.is_unspecified())
    }
}

/// Where the client thinks that this server is. Behind a proxy, only `Origin` has the right scheme.
pub fn site_asked_for(headers: &HeaderMap) -> Option<Site> {
    origin(headers).or_else(|| host(headers, false))
}

fn origin(headers: &HeaderMap) -> Option<Site> {
    text(headers, ORIGIN)?.parse().ok()
}

pub fn host(headers: &HeaderMap, secure: bool) -> Option<Site> {
    Site::from_host(text(headers, HOST)?, secure)
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the host is allowed, and whether the origin is.
    fn judge(local: &str, host: &str, origin: &str) -> (bool, bool) {
        let public = "https://cards.example".parse().unwrap();
        let own = OwnSites { local: local.parse().unwrap(), public: Some(&public) };
        let headers =
            [(HOST, host), (ORIGIN, origin)].map(|(name, value)| (name, value.parse().unwrap()));
        let headers = HeaderMap::from_iter(headers);
        (own.allow_host(&headers), own.allow_origin(&headers))
    }

    #[test]
    fn our_own_page_is_let_in() {
        for (local, host, origin) in [
            ("127.0.0.1", "127.0.0.1:7080", "http://127.0.0.1:7080"),
            ("127.0.0.1", "LocalHost:8000", "http://localhost:8000"),
            ("127.0.1.1", "myhost:7080", "http://myhost:7080"),
            ("::1", "[::1]:7080", "http://[::1]:7080"),
            ("192.0.2.1", "192.0.2.1:7080", "http://192.0.2.1:7080"),
            ("192.0.2.1", "attic.local:7080", "http://attic.local:7080"),
            ("192.0.2.1", "proxied.example", "https://proxied.example"),
            ("127.0.0.1", "cards.example", "https://cards.example"),
            ("127.0.0.1", "127.0.0.1:7080", "https://cards.example"),
        ] {
            assert_eq!(judge(local, host, origin), (true, true), "{origin}");
        }
    }

    #[test]
    fn another_sites_page_is_not() {
        for (local, host) in [("127.0.0.1", "localhost:7080"), ("192.0.2.1", "192.0.2.1:7080")] {
            for origin in [
                "https://other.example",
                "http://localhost:3000",
                "http://192.0.2.1",
                "http://cards.example",
                "https://cards.example.other.example",
                "null",
                "",
            ] {
                assert_eq!(judge(local, host, origin), (true, false), "{origin}");
            }
        }
    }

    #[test]
    fn another_name_for_loopback_is_not_ours() {
        for name in [
            "other.example:7080",
            "localhost.other.example:7080",
            "other.:7080",
            "127.0.0.2:7080",
            "[::2]:7080",
        ] {
            let verdict = judge("127.0.0.1", name, &format!("http://{name}"));
            assert_eq!(verdict, (false, false), "{name}");
        }
    }
}
