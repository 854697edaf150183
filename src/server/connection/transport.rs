//! What every way in provides: it turns bytes into lines and back, and does nothing else.

use std::io;
use std::task::{Context, Poll};
use std::time::Duration;

use futures::future::BoxFuture;

use crate::engine::{Name, keywords};
use crate::protocol::{Mode, Received};
use crate::records::Fingerprint;
use crate::table::Scene;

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
