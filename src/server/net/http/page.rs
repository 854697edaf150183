//! The page's own files, served from inside the program.

use hyper::StatusCode;
use hyper::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, ETAG, HeaderName,
    HeaderValue, IF_NONE_MATCH, REFERRER_POLICY, VARY,
};

use crate::server::net::http::exchange::{self, Request, Response};
use crate::web::File;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

pub fn answer(request: &Request) -> Response {
    let Some(file) = file_name(request.uri().path()).and_then(File::find) else {
        let advice = "There is no such page. The lobby is at /";
        return exchange::sentence(StatusCode::NOT_FOUND, advice);
    };
    let mut response = if lists(request, IF_NONE_MATCH, &file.version) {
        exchange::response(StatusCode::NOT_MODIFIED, file.content_type, "")
    } else if lists(request, ACCEPT_ENCODING, "gzip") {
        let mut response = exchange::response(StatusCode::OK, file.content_type, file.gzipped());
        response.headers_mut().insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        response
    } else {
        exchange::response(StatusCode::OK, file.content_type, file.bytes)
    };
    response.headers_mut().extend([
        (CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY)),
        (REFERRER_POLICY, HeaderValue::from_static("same-origin")),
        (CACHE_CONTROL, HeaderValue::from_static("no-cache")),
        (VARY, HeaderValue::from_static("accept-encoding")),
        (ETAG, HeaderValue::from_static(&file.version)),
    ]);
    response
}

fn lists(request: &Request, header: HeaderName, item: &str) -> bool {
    let list = request.headers().get(header).and_then(|list| list.to_str().ok());
    list.is_some_and(|list| list.split(',').any(|listed| listed.trim() == item))
}

fn file_name(path: &str) -> Option<&str> {
    match path {
        "/" | "/board" | "/board/" => Some("index.html"),
        room if room.starts_with("/r/") => Some("index.html"),
        file => file.strip_prefix("/static/"),
    }
}
