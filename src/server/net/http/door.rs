//! The door for browsers: it serves the page, and upgrades `/ws` to a connection.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use hyper::StatusCode;
use hyper::header::{ALLOW, HeaderValue, SEC_WEBSOCKET_VERSION};
use parking_lot::Mutex;
use tokio::time::Instant;
use tungstenite::handshake::server::create_response_with_body;

use super::origin::{self, OwnSites};
use super::page;
use crate::protocol::Farewell;
use crate::server::connection::admission::ConnectionPermit;
use crate::server::connection::transport::Way;
use crate::server::monitoring::refusals::FOREIGN_SITE;
use crate::server::net::arrival::{Arrival, Door, report};
use crate::server::net::http::exchange::{self, Ending, PLAIN_TEXT, Request, Response};
use crate::server::net::http::websocket::WebSocket;
use crate::server::services::Services;
use crate::server::session::task;
use crate::server::throttle::{Rate, Throttle};

/// How often the log says that a proxy is set up wrongly.
const COMPLAINTS: Rate = Rate { burst: 1, every: Duration::from_secs(60) };

#[derive(Default)]
pub struct WebDoor {
    complaints: Mutex<Throttle>,
}

impl Door for WebDoor {
    fn way(&self) -> Way {
        Way::Web
    }

    fn refusal(&self, reason: &str) -> Vec<u8> {
        let length = reason.len() + 1;
        format!(
            "HTTP/1.1 503 Service Unavailable\r\ncontent-type: {PLAIN_TEXT}\r\n\
             content-length: {length}\r\nconnection: close\r\n\r\n{reason}\n"
        )
        .into()
    }

    fn serve(self: Arc<Self>, arrival: Arrival) -> BoxFuture<'static, ()> {
        Box::pin(serve(self, arrival))
    }
}

async fn serve(door: Arc<WebDoor>, mut arrival: Arrival) {
    let Arrival { services, socket, permit } = &mut arrival;
    let (Ok(local), Ok(peer)) = (socket.local_addr(), socket.peer_addr()) else { return };
    let deadline = permit.deadline;
    let mut visit = Visit { door: &door, services, permit, local, peer };
    match exchange::serve(socket, deadline, &mut |request| visit.answer(request)).await {
        Ending::Upgraded(unread) => {
            let transport = WebSocket::new(arrival.socket, unread);
            task::spawn(&arrival.services, Box::new(transport), arrival.permit);
        }
        Ending::Answered => arrival.see_out().await,
        Ending::OutOfTime => services.metrics.dropped(Farewell::Idle.word()),
    }
}

/// The requests on one socket.
struct Visit<'a> {
    door: &'a WebDoor,
    services: &'a Services,
    permit: &'a mut ConnectionPermit,
    local: SocketAddr,
    peer: SocketAddr,
}

impl Visit<'_> {
    fn answer(&mut self, request: &Request) -> Response {
        let proxies = &self.services.config.endpoints.web_proxies;
        if !proxies.include(self.peer.ip()) {
            return self.route(request);
        }
        let forwarded = request.headers().get_all("x-forwarded-for");
        if let Some(client) = proxies.forwarded_for(forwarded.iter().map(HeaderValue::as_bytes)) {
            self.peer = SocketAddr::new(client, 0);
        } else if self.door.complaints.lock().take(COMPLAINTS, Instant::now()) {
            tracing::error!(
                proxy = %self.peer.ip(),
                "a proxy in --web-proxy-from named no client in X-Forwarded-For. Until it sets \
                 that header, a client can send its own, and pass for any address"
            );
        }
        // The proxy's next request would be someone else's.
        exchange::last(match self.permit.locate(self.peer) {
            Ok(()) => self.route(request),
            Err(full) => {
                self.refuse(full.cause(), StatusCode::SERVICE_UNAVAILABLE, &full.to_string())
            }
        })
    }

    fn route(&mut self, request: &Request) -> Response {
        let public = self.services.config.endpoints.public_url.as_ref();
        let own = OwnSites { local: self.local.ip(), public };
        match request.uri().path() {
            _ if !exchange::is_reading(request) => {
                let mut refusal =
                    exchange::sentence(StatusCode::METHOD_NOT_ALLOWED, "Use GET or HEAD.");
                refusal.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
                exchange::last(refusal)
            }
            "/ws" if own.allow_origin(request.headers()) => self.upgrade(request),
            path if path != "/ws" && own.allow_host(request.headers()) => page::answer(request),
            _ => {
                let advice = "This server does not go by that address. Its host can allow it with --public-url.";
                self.refuse(FOREIGN_SITE, StatusCode::FORBIDDEN, advice)
            }
        }
    }

    fn upgrade(&mut self, request: &Request) -> Response {
        // What this machine calls itself is no use in an invitation.
        self.permit.asked_for = origin::site_asked_for(request.headers())
            .filter(|site| !(self.local.ip().is_loopback() && site.is_bare_name()));
        create_response_with_body(request, Default::default).unwrap_or_else(|error| {
            let advice = format!("/ws is a WebSocket, and the lobby is at /\n{error}");
            let mut response = exchange::last(exchange::sentence(StatusCode::BAD_REQUEST, &advice));
            response.headers_mut().insert(SEC_WEBSOCKET_VERSION, HeaderValue::from(13));
            response
        })
    }

    fn refuse(&self, cause: &'static str, status: StatusCode, reason: &str) -> Response {
        report(self.services, cause, self.peer, Way::Web);
        exchange::last(exchange::sentence(status, reason))
    }
}
