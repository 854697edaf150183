//! Listening sockets, and the loop that accepts from each.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};

use super::admission::Full;
use super::services::Services;
use super::transport::Transport;
use super::transport::tcp::ByteStream;
use super::{connection, limits};

/// Often enough that a home router does not forget a quiet connection.
const KEEPALIVE: Duration = Duration::from_secs(60);
const LONGEST_BACKOFF: Duration = Duration::from_millis(250);

#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {}", advice(cause, address.port()))]
pub struct BindError {
    address: SocketAddr,
    cause: io::Error,
}

fn advice(cause: &io::Error, port: u16) -> String {
    match cause.kind() {
        io::ErrorKind::AddrInUse => {
            let suspect = "another cardroom, or on macOS, AirPlay Receiver on port 7000";
            format!("port {port} is in use (by {suspect}?). Stop that, or pick another with --port")
        }
        io::ErrorKind::AddrNotAvailable => {
            "this machine has no such address. Check --host".to_owned()
        }
        io::ErrorKind::PermissionDenied => {
            "permission denied. Pick one from 1024 up with --port".to_owned()
        }
        _ => cause.to_string(),
    }
}

/// Listens on one port of each host, IPv4 first. With no hosts, it listens on both loopback
/// addresses, because some clients try only one of them.
pub fn bind(hosts: &[IpAddr], port: u16) -> Result<Vec<TcpListener>, BindError> {
    // The free port that the first address picks may be taken on another.
    let retries = if port == 0 { 8 } else { 0 };
    (0..retries).find_map(|_| bind_all(hosts, port).ok()).map_or_else(|| bind_all(hosts, port), Ok)
}

fn bind_all(named: &[IpAddr], mut port: u16) -> Result<Vec<TcpListener>, BindError> {
    let mut hosts = named.to_vec();
    if hosts.is_empty() {
        hosts = vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()];
    }
    hosts.sort();
    hosts.dedup();
    let mut listeners = Vec::new();
    for host in hosts {
        let address = SocketAddr::new(host, port);
        match bind_one(address).and_then(|listener| Ok((listener.local_addr()?.port(), listener))) {
            Ok((bound, listener)) => {
                port = bound;
                listeners.push(listener);
            }
            Err(cause)
                if named.is_empty()
                    && host.is_ipv6()
                    && cause.kind() != io::ErrorKind::AddrInUse =>
            {
                tracing::info!(%cause, "no IPv6 loopback, so listening on IPv4 only");
            }
            Err(cause) => return Err(BindError { address, cause }),
        }
    }
    Ok(listeners)
}

fn bind_one(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(true)?;
    }
    socket.set_reuse_address(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(4096)?;
    TcpListener::from_std(socket.into())
}

/// The next connection. When descriptors run out, it backs off until some are free.
pub async fn next_connection(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    let mut backoff = Duration::ZERO;
    loop {
        match listener.accept().await {
            Ok(connection) => return connection,
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                if backoff.is_zero() {
                    tracing::warn!(%error, "cannot accept connections for now");
                }
                backoff = (backoff * 2 + Duration::from_millis(5)).min(LONGEST_BACKOFF);
                tokio::time::sleep(backoff).await;
            }
        }
    }
}

pub async fn accept(listener: TcpListener, services: &Arc<Services>) {
    loop {
        let (socket, peer) = next_connection(&listener).await;
        admit(socket, peer, services);
    }
}

pub fn admit(socket: TcpStream, peer: SocketAddr, services: &Arc<Services>) {
    match services.admission.admit(peer) {
        Ok(permit) => {
            if let Err(error) = tune(&socket) {
                tracing::debug!(parent: &permit.span(), %error, "cannot set socket options");
            }
            connection::spawn(services, Box::new(ByteStream::new(socket)), permit);
        }
        Err(full) => refuse(socket, full, services),
    }
}

fn tune(socket: &TcpStream) -> io::Result<()> {
    let socket = SockRef::from(socket);
    socket.set_tcp_nodelay(true)?;
    socket.set_send_buffer_size(limits::SEND_BUFFER)?;
    socket.set_tcp_keepalive(&TcpKeepalive::new().with_time(KEEPALIVE).with_interval(KEEPALIVE / 4))
}

fn refuse(socket: TcpStream, full: Full, services: &Services) {
    services.metrics.dropped(full.cause());
    // A new socket has room for one line.
    let _ = (&*SockRef::from(&socket)).write(format!("{full}\r\n").as_bytes());
    if let Some(slot) = services.admission.closing_slot() {
        tokio::spawn(async move {
            Box::new(ByteStream::new(socket)).close(connection::LINGER).await;
            drop(slot);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_tuned_socket_is_probed_after_a_quiet_minute_and_never_delays_a_write() {
        let listener = bind_one((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let _client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let (socket, _) = next_connection(&listener).await;
        tune(&socket).unwrap();

        let socket = SockRef::from(&socket);
        assert!(socket.keepalive().unwrap() && socket.tcp_nodelay().unwrap());
        assert_eq!(socket.tcp_keepalive_time().unwrap(), Duration::from_secs(60));
    }
}
