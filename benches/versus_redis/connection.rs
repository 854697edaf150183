//! A client's socket. It blocks while a scenario is set up, until the driver takes it over.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::os::fd::AsRawFd;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use mio::unix::SourceFd;
use mio::{Interest, Poll, Token};

/// Only a server that is stuck makes anyone wait this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const OK: &str = r#""type":"ok""#;
pub const ERROR: &str = r#""type":"error""#;

pub struct Connection {
    socket: TcpStream,
    /// What arrives is searched as it is, frame headers and all.
    is_websocket: bool,
}

impl Connection {
    pub fn open(address: SocketAddr) -> Result<Self> {
        let socket = TcpStream::connect(address).context("cannot connect. Is `ulimit -Hn` low?")?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        Ok(Self { socket, is_websocket: false })
    }

    pub fn json(address: SocketAddr) -> Result<Self> {
        let mut connection = Self::open(address)?;
        connection.ask("MODE JSON\n")?;
        Ok(connection)
    }

    pub fn json_over_websocket(address: SocketAddr) -> Result<Self> {
        let mut connection = Self::open(address)?;
        connection.send(&format!(
            "GET /ws HTTP/1.1\r\nHost: {address}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
             Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        ))?;
        let response = connection.read_to(&["\r\n\r\n"])?;
        ensure!(response.starts_with("HTTP/1.1 101"), "the upgrade was refused: {response}");
        connection.is_websocket = true;
        connection.ask("MODE JSON\n")?;
        Ok(connection)
    }

    pub fn send(&mut self, lines: &str) -> Result<()> {
        if self.is_websocket {
            return Ok(self.socket.write_all(&text_frame(lines.trim_end()))?);
        }
        Ok(self.socket.write_all(lines.as_bytes())?)
    }

    /// Sends a command that must be accepted, and returns all that came up to its `ok`.
    pub fn ask(&mut self, line: &str) -> Result<String> {
        self.send(line)?;
        let reply = self.read_to(&[OK, ERROR])?;
        ensure!(reply.contains(OK), "{line:?} was refused: {reply}");
        Ok(reply)
    }

    /// Reads until one of `marks` has come.
    pub fn read_to(&mut self, marks: &[&str]) -> Result<String> {
        let (mut text, mut buffer) = (String::new(), [0; 4096]);
        while !marks.iter().any(|mark| text.contains(mark)) {
            let length = self.socket.read(&mut buffer)?;
            ensure!(length > 0, "the server closed the connection after {text:?}");
            text += &String::from_utf8_lossy(&buffer[..length]);
        }
        Ok(text)
    }

    /// From now on it never blocks, and `poll` tells when there is something to `drain`.
    pub fn register(&self, poll: &Poll, token: usize) -> Result<()> {
        self.socket.set_nonblocking(true)?;
        let mut source = SourceFd(&self.socket.as_raw_fd());
        Ok(poll.registry().register(&mut source, Token(token), Interest::READABLE)?)
    }

    /// Passes on all that has arrived.
    pub fn drain(&mut self, buffer: &mut [u8], mut take: impl FnMut(&[u8])) -> Result<()> {
        loop {
            let length = match self.socket.read(buffer) {
                Ok(0) => bail!("the server closed a connection"),
                Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
                length => length?,
            };
            take(&buffer[..length]);
            if length < buffer.len() {
                return Ok(());
            }
        }
    }
}

/// A client's frame (RFC 6455, section 5.2). A mask of zeros leaves the text as it is.
fn text_frame(text: &str) -> Vec<u8> {
    assert!(text.len() < 126, "a longer text needs a longer header");
    [&[0x81, 0x80 | text.len() as u8, 0, 0, 0, 0], text.as_bytes()].concat()
}

/// Players who each open a room, and then do nothing.
pub fn lone_players(address: SocketAddr, count: usize) -> Result<Vec<Connection>> {
    let join = |number| {
        let mut connection = Connection::json(address)?;
        connection.ask(&format!("JOIN lone{number} lone{number}\n"))?;
        Ok(connection)
    };
    (0..count).map(join).collect()
}
