//! Listening sockets, and the sockets that they accept.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};

use crate::server::limits;

/// Often enough that a home router does not forget a quiet connection.
const KEEPALIVE: Duration = Duration::from_secs(60);
/// Left alone, the system would hold megabytes for a client whom we have stopped reading.
const RECEIVE_BUFFER: usize = 32 << 10;
const LONGEST_BACKOFF: Duration = Duration::from_millis(250);

#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {}", advice(cause, address.port(), flag))]
pub struct BindError {
    address: SocketAddr,
    cause: io::Error,
    /// The one that chooses this port.
    flag: &'static str,
}

fn advice(cause: &io::Error, port: u16, flag: &str) -> String {
    match cause.kind() {
        io::ErrorKind::AddrInUse => {
            let airplay =
                if flag == "--port" { ", or on macOS, AirPlay Receiver on port 7000" } else { "" };
            let suspect = format!("another cardroom{airplay}");
            format!("port {port} is in use (by {suspect}?). Stop that, or pick another with {flag}")
        }
        io::ErrorKind::AddrNotAvailable => {
            "this machine has no such address. Check --host".to_owned()
        }
        io::ErrorKind::PermissionDenied => {
            format!("permission denied. Pick one from 1024 up with {flag}")
        }
        _ => cause.to_string(),
    }
}

/// Listens on one port of each host, IPv4 first. With no hosts, it listens on both loopback
/// addresses, because some clients try only one of them.
pub fn bind(
    hosts: &[IpAddr],
    port: u16,
    flag: &'static str,
) -> Result<Vec<TcpListener>, BindError> {
    // The free port that the first address picks may be taken on another.
    let retries = if port == 0 { 8 } else { 0 };
    (0..retries).fold(bind_all(hosts, port, flag), |tried, _| {
        tried.or_else(|_| bind_all(hosts, port, flag))
    })
}

fn bind_all(
    named: &[IpAddr],
    mut port: u16,
    flag: &'static str,
) -> Result<Vec<TcpListener>, BindError> {
    let mut hosts = named.to_vec();
    if hosts.is_empty() {
        hosts = vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()];
    }
    hosts.sort();
    hosts.dedup();
    let mut listeners = Vec::new();
    for host in hosts {
        let (address, is_optional) =
            (SocketAddr::new(host, port), named.is_empty() && host.is_ipv6());
        match bind_one(address).and_then(|listener| Ok((listener.local_addr()?.port(), listener))) {
            Ok((bound, listener)) => {
                port = bound;
                listeners.push(listener);
            }
            Err(cause) if is_optional && cause.kind() != io::ErrorKind::AddrInUse => {
                tracing::info!(%cause, port, "no IPv6 loopback, so listening on IPv4 only");
            }
            Err(cause) => return Err(BindError { address, cause, flag }),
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
    // Those that it accepts take this over, from before their first packet.
    socket.set_recv_buffer_size(RECEIVE_BUFFER)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(4096)?;
    TcpListener::from_std(socket.into())
}

/// The next connection. When descriptors run out, it backs off until some are free.
pub async fn next_connection<T, F>(accept: impl Fn() -> F) -> T
where
    F: Future<Output = io::Result<T>>,
{
    let mut backoff = Duration::ZERO;
    loop {
        match accept().await {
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

pub fn tune(socket: &TcpStream) -> io::Result<()> {
    let socket = SockRef::from(socket);
    socket.set_tcp_nodelay(true)?;
    // Otherwise the urgent byte of telnet's Synch is taken out, and its other half spoils a line.
    socket.set_out_of_band_inline(true)?;
    socket.set_send_buffer_size(limits::SEND_BUFFER)?;
    socket.set_tcp_keepalive(&TcpKeepalive::new().with_time(KEEPALIVE).with_interval(KEEPALIVE / 4))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_tuned_socket_is_probed_after_a_quiet_minute_and_never_delays_a_write() {
        let listener = bind_one((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let _client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let (socket, _) = next_connection(|| listener.accept()).await;
        tune(&socket).unwrap();

        let socket = SockRef::from(&socket);
        assert!(socket.keepalive().unwrap() && socket.tcp_nodelay().unwrap());
        assert_eq!(socket.tcp_keepalive_time().unwrap(), Duration::from_secs(60));
    }
}
