//! The ways in. A transport turns bytes into lines and back, and does nothing else.

pub mod admin;
pub mod proxy;
#[cfg(feature = "ssh")]
pub mod ssh;
pub mod tcp;
pub mod websocket;

use std::io;
use std::task::{Context, Poll};
use std::time::Duration;

use futures::future::BoxFuture;

use crate::game::{Name, keywords};
use crate::protocol::{Code, Error, Mode};
use crate::records::Fingerprint;
use crate::table::Scene;

/// In bytes, without the line ending.
pub const LONGEST_LINE: usize = 512;

/// About the most that a transport is handed at once.
pub const MOST_BUFFERED: usize = 16 << 10;

keywords! {
    /// How a connection came in.
    pub enum Way {
        Tcp = "tcp",
        Web = "web",
        Ssh = "ssh",
        /// `cardroom admin`, which only the server's own user can run.
        Console = "console",
    }
}

pub trait Transport: Send {
    /// `None` once the client has sent all that it will. It may still be reading.
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Option<io::Result<Received>>>;

    /// Takes whole lines, each ending in CRLF. It is called only after a flush has finished.
    fn start_send(&mut self, lines: Vec<u8>) -> io::Result<()>;

    /// A room may call this with a waker that does nothing. If it is then pending, the connection
    /// is woken to call it again.
    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>>;

    /// Bytes that it has taken and not yet written.
    fn buffered(&self) -> usize;

    /// For a transport that draws the table. `None` takes it away.
    fn show(&mut self, _scene: Option<Box<Scene>>) {}

    /// Called in place of `poll_receive` while a command takes its time, so that typing shows.
    fn keep_up(&mut self, _cx: &mut Context<'_>) {}

    fn set_mode(&mut self, _mode: Mode) {}

    /// Ends the conversation so that the client gets the last lines, waiting for it to go until it
    /// has been quiet for `linger`. Dropping a transport instead cuts it off.
    fn close(self: Box<Self>, linger: Duration) -> BoxFuture<'static, ()>;
}

/// What SSH knows of a client before its first line.
pub struct Login {
    /// The user name, if a player could have it.
    pub name: Option<Name>,
    /// Only a key that the client has proved to hold.
    pub public_key: Option<Fingerprint>,
    /// The mode that suits the client's terminal, if it has one.
    pub terminal: Option<Mode>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Received {
    /// Never blank, and free of ASCII control characters.
    Line(String),
    Bad(BadLine),
    /// Ctrl-D.
    Quit,
    /// The first line of a web request.
    WebRequest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLine {
    #[error("that line is over {LONGEST_LINE} bytes, so it was not run. Send a shorter one")]
    TooLong,
    #[error("that line is not valid UTF-8, so it was not run. Type it again, and send UTF-8")]
    NotUtf8,
    #[error("that line has NUL bytes, as UTF-16 does, so it was not run. Please send UTF-8")]
    Utf16,
    #[error("the last line had no line ending, so it was not run. End each command with a newline")]
    Unfinished,
    #[error("that message has a line break, so it was not run. Send one command in each")]
    SeveralLines,
    #[error("that message is binary, so it was not run. Send commands as text")]
    Binary,
}

impl From<BadLine> for Error {
    fn from(fault: BadLine) -> Self {
        Self::new(Code::BadLine, fault)
    }
}
