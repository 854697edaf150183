//! Telnet's Synch (RFC 854), which TCP carries as urgent data.

use std::io::{self, Read};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use super::telnet::IAC;

/// A socket that reads on past an urgent byte.
///
/// The system ends a read just before that byte. Tokio takes a short read to mean that there is no
/// more, and would leave the rest unread until the client next sent something.
pub struct TelnetSocket {
    socket: TcpStream,
    may_have_more: bool,
}

impl TelnetSocket {
    pub fn new(socket: TcpStream) -> Self {
        Self { socket, may_have_more: false }
    }
}

impl AsyncRead for TelnetSocket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        read: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if self.may_have_more {
            let budget = ready!(tokio::task::coop::poll_proceed(cx));
            match (&*SockRef::from(&self.socket)).read(read.initialize_unfilled()) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    self.may_have_more = false
                }
                length => {
                    budget.made_progress();
                    return Poll::Ready(length.map(|length| read.advance(length)));
                }
            }
        }
        ready!(Pin::new(&mut self.socket).poll_read(cx, read))?;
        self.may_have_more = read.filled().last() == Some(&IAC);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for TelnetSocket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.socket).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(cx)
    }
}
