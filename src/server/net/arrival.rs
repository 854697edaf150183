//! From an accepted socket to a connection. Each way in has a door, which sees to whatever comes
//! before the first line, and then hands a transport to `session::task::spawn`.

use std::io::{ErrorKind, Write};
use std::net::SocketAddr;
use std::sync::Arc;

use futures::future::BoxFuture;
use socket2::SockRef;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout_at;

use crate::server::address::proxy;
use crate::server::address::site::Site;
use crate::server::connection::LINGER;
use crate::server::connection::admission::ConnectionPermit;
use crate::server::connection::transport::Way;
use crate::server::monitoring::refusals::NO_PROXY_HEADER;
use crate::server::net::console::AdminSocket;
use crate::server::net::listener::{next_connection, tune};
use crate::server::net::tcp::close_gently;
use crate::server::services::Services;

pub trait Door: Send + Sync + 'static {
    fn way(&self) -> Way;

    /// What a client that is not let in is told.
    fn refusal(&self, reason: &str) -> Vec<u8> {
        format!("{reason}\r\n").into()
    }

    /// Runs in a task of its own, and must give up at the permit's deadline.
    fn serve(self: Arc<Self>, arrival: Arrival) -> BoxFuture<'static, ()>;
}

/// A socket that already counts as a connection.
pub struct Arrival {
    pub services: Arc<Services>,
    pub socket: TcpStream,
    pub permit: ConnectionPermit,
}

pub enum Listener {
    Network(TcpListener, Arc<dyn Door>),
    Console(AdminSocket),
}

impl Listener {
    pub fn each(sockets: Vec<TcpListener>, door: impl Door) -> Vec<Self> {
        let door = Arc::new(door);
        sockets.into_iter().map(|socket| Self::Network(socket, door.clone())).collect()
    }

    /// Accepts until it is dropped.
    pub async fn accept(self, services: &Arc<Services>) {
        match self {
            Self::Network(listener, door) => loop {
                let (socket, peer) = next_connection(|| listener.accept()).await;
                admit(socket, peer, &door, services);
            },
            Self::Console(socket) => socket.accept(services).await,
        }
    }
}

pub fn admit(socket: TcpStream, peer: SocketAddr, door: &Arc<dyn Door>, services: &Arc<Services>) {
    let (way, endpoints) = (door.way(), &services.config.endpoints);
    let proxies = if way == Way::Web { &endpoints.web_proxies } else { &endpoints.proxies };
    // A proxy brings everyone, so the limits by address wait until it has named its client.
    let is_proxy = proxies.include(peer.ip());
    let permit = services.admission.reserve(way).and_then(|mut permit| {
        if !is_proxy {
            permit.locate(peer)?;
        }
        Ok(permit)
    });
    let mut permit = match permit {
        Ok(permit) => permit,
        Err(full) => {
            report(services, full.cause(), peer, way);
            return refuse(socket, &door.refusal(&full.to_string()), services);
        }
    };
    if let Err(error) = tune(&socket) {
        tracing::debug!(parent: &permit.span(), %error, "cannot set socket options");
    }
    // A loopback address is no use in an invitation.
    permit.asked_for = socket.local_addr().ok().filter(|own| !own.ip().is_loopback()).map(Site::at);

    let (door, arrival) =
        (Arc::clone(door), Arrival { services: Arc::clone(services), socket, permit });
    if is_proxy && way != Way::Web {
        tokio::spawn(serve_proxied(arrival, peer, door));
    } else {
        tokio::spawn(door.serve(arrival));
    }
}

async fn serve_proxied(arrival: Arrival, proxy: SocketAddr, door: Arc<dyn Door>) {
    let Arrival { services, mut socket, mut permit } = arrival;
    let header = timeout_at(permit.deadline, proxy::read_header(&mut socket)).await;
    let (cause, peer, reason) = match header {
        Ok(Ok(named)) => {
            let client = named.as_ref().map_or(proxy, |named| named.source);
            permit.asked_for = named.map(|named| Site::at(named.destination));
            match permit.locate(client) {
                Ok(()) => return door.serve(Arrival { services, socket, permit }).await,
                Err(full) => (full.cause(), client, full.to_string()),
            }
        }
        Ok(Err(error)) if error.kind() == ErrorKind::InvalidData => {
            let reason = "Your address is listed in --proxy-from, so it must send a PROXY header.";
            (NO_PROXY_HEADER, proxy, reason.to_owned())
        }
        // A proxy may check our health by connecting and hanging up.
        Ok(Err(_)) => return,
        Err(_) => return report(&services, NO_PROXY_HEADER, proxy, door.way()),
    };
    drop(permit);
    report(&services, cause, peer, door.way());
    refuse(socket, &door.refusal(&reason), &services);
}

pub(super) fn report(services: &Services, cause: &'static str, peer: SocketAddr, way: Way) {
    services.metrics.dropped(cause);
    services.refusals.record(cause, peer.ip(), way);
}

fn refuse(socket: TcpStream, words: &[u8], services: &Services) {
    // A new socket has room for a few lines.
    let _ = (&*SockRef::from(&socket)).write(words);
    if let Some(slot) = services.admission.closing_slot() {
        tokio::spawn(async move {
            close_gently(socket, LINGER).await;
            drop(slot);
        });
    }
}

impl Arrival {
    /// Closes a socket that has been answered without becoming a connection.
    pub(super) async fn see_out(self) {
        // With one of the spare descriptors, it no longer counts as a connection.
        let _place = self.services.admission.closing_slot().ok_or(self.permit);
        close_gently(self.socket, LINGER).await;
    }
}
