//! The page's own files, served from inside the program.

use std::sync::LazyLock;

use hyper::StatusCode;
use hyper::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, ETAG, HeaderValue, IF_NONE_MATCH, REFERRER_POLICY,
};
use sha2::{Digest, Sha256};

use crate::server::net::http::exchange::{self, Request, Response};
use crate::web::FILES;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

/// Changes whenever any file does, so that a browser never mixes two versions of the page.
static VERSION: LazyLock<String> = LazyLock::new(|| {
    let hash = FILES.iter().fold(Sha256::new(), |hash, (_, _, bytes)| hash.chain_update(bytes));
    format!("\"{}\"", hex::encode(&hash.finalize()[..8]))
});

pub fn answer(request: &Request) -> Response {
    let name = file_name(request.uri().path());
    let Some(&(_, content_type, bytes)) = FILES.iter().find(|file| Some(file.0) == name) else {
        return exchange::sentence(
            StatusCode::NOT_FOUND,
            "There is no such page. The lobby is at /",
        );
    };
    let cached = request.headers().get(IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    let mut response = match cached {
        Some(tags) if tags.contains(&*VERSION) => {
            exchange::response(StatusCode::NOT_MODIFIED, content_type, "")
        }
        _ => exchange::response(StatusCode::OK, content_type, bytes),
    };
    response.headers_mut().extend([
        (CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY)),
        (REFERRER_POLICY, HeaderValue::from_static("same-origin")),
        (CACHE_CONTROL, HeaderValue::from_static("no-cache")),
        (ETAG, HeaderValue::from_static(&VERSION)),
    ]);
    response
}

fn file_name(path: &str) -> Option<&str> {
    match path {
        "/" | "/board" | "/board/" => Some("index.html"),
        room if room.starts_with("/r/") => Some("index.html"),
        file => file.strip_prefix("/static/"),
    }
}
