use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::thread::{self, JoinHandle};

use futures::channel::mpsc::{self, UnboundedSender};

use crate::server::config::Config;
use crate::server::net::arrival::Listener;
use crate::server::net::listener::bind;
use crate::server::net::tcp::door::TcpDoor;
use crate::server::run::run;
use crate::server::services::Services;
use crate::store::{IN_MEMORY, Store};

/// A server for a test, on a thread of this process and a free loopback port. It stores nothing.
///
/// ```
/// use std::io::{Read, Write};
///
/// let server = cardroom::Server::start()?;
/// let mut player = std::net::TcpStream::connect(server.address())?;
/// player.write_all(b"JOIN ann\nQUIT\n")?;
/// let mut screen = String::new();
/// player.read_to_string(&mut screen)?;
/// assert!(screen.contains("You are ann, in seat 1 of room main."));
///
/// let address = server.address();
/// server.stop();
/// assert!(std::net::TcpStream::connect(address).is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    /// Dropping it is the signal to stop.
    running: UnboundedSender<()>,
    thread: JoinHandle<()>,
}

impl Server {
    /// Starts a server with the default options. It is listening when this returns.
    pub fn start() -> io::Result<Self> {
        let (store, loaded) = Store::open(IN_MEMORY.as_ref()).map_err(io::Error::other)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let _context = runtime.enter();
        let listeners =
            bind(&[Ipv4Addr::LOCALHOST.into()], 0, "--port").map_err(io::Error::other)?;
        let address = listeners[0].local_addr()?;
        let mut config = Config::default();
        (config.endpoints.hosts, config.endpoints.tcp_port) = (vec![address.ip()], address.port());
        let listeners = Listener::each(listeners, TcpDoor);
        let services = Services::new(config, store, loaded);
        let (running, signals) = mpsc::unbounded();
        let thread =
            thread::spawn(move || drop(runtime.block_on(run(services, listeners, signals))));
        Ok(Self { address, running, thread })
    }

    /// Where to connect.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Voids any round in play, says goodbye to every connection, and returns once it has stopped.
    /// Dropping the server stops it too, but does not wait.
    pub fn stop(self) {
        drop(self.running);
        let _ = self.thread.join();
    }
}
