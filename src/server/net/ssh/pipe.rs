//! SSH without a terminal: the bytes of TCP.

use std::io;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures::future::BoxFuture;

use super::wire::Wire;
use crate::protocol::Received;
use crate::server::connection::transport::Transport;
use crate::server::net::tcp::{LineDecoder, give_way};

pub struct Pipe {
    wire: Wire,
    decoder: LineDecoder,
}

impl Pipe {
    pub fn new(wire: Wire) -> Self {
        Self { wire, decoder: LineDecoder::default() }
    }
}

impl Transport for Pipe {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Option<io::Result<Received>>> {
        let filled = self.wire.poll_fill(cx);
        // No telnet is at the other end, to want its options answered.
        match self.wire.read(|bytes| self.decoder.decode(bytes, &mut Vec::new())) {
            Some(received) => Poll::Ready(Some(Ok(received))),
            None if self.wire.has_ended() => Poll::Ready(self.decoder.finish().map(Ok)),
            None => {
                ready!(filled);
                give_way(cx)
            }
        }
    }

    fn start_send(&mut self, lines: Vec<u8>) -> io::Result<()> {
        self.wire.send(String::from_utf8_lossy(&lines).into_owned());
        Ok(())
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.wire.poll_flush(cx)
    }

    fn buffered(&self) -> usize {
        self.wire.buffered()
    }

    fn close(self: Box<Self>, linger: Duration) -> BoxFuture<'static, ()> {
        Box::pin(self.wire.finish(String::new(), linger))
    }
}
