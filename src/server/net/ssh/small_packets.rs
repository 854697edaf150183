//! A bound on the packets that a client may send.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, ReadBuf};

/// Twice the most data that a client is told to put in one, and more than any key or greeting.
const LONGEST_PACKET: usize = 16 << 10;

/// russh sets aside up to 256 KiB as soon as a packet announces its length, and has no setting for
/// that. It then asks for just the rest of the packet, so the length shows here, encrypted or not.
pub struct SmallPackets<R>(pub R);

impl<R: AsyncRead + Unpin> AsyncRead for SmallPackets<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        packet: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if packet.remaining() > LONGEST_PACKET {
            return Poll::Ready(Err(io::ErrorKind::InvalidData.into()));
        }
        Pin::new(&mut self.0).poll_read(cx, packet)
    }
}
