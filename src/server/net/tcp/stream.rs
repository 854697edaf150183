//! Plain bytes, as nc and telnet send and show them.

use std::io;
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures::future::BoxFuture;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::time::timeout;

use super::decoder::LineDecoder;
use crate::protocol::Received;
use crate::server::connection::transport::{MOST_BUFFERED, Transport};

const READ_SIZE: usize = 512;
const LONGEST_DRAIN: Duration = Duration::from_secs(5);

/// Both of its buffers are freed when they are empty, so an idle connection holds neither.
pub struct ByteStream<S> {
    stream: S,
    decoder: LineDecoder,
    /// What came after the last whole line of a read.
    unread: Box<[u8]>,
    unsent: Vec<u8>,
}

impl<S> ByteStream<S> {
    pub fn new(stream: S) -> Self {
        Self { stream, decoder: LineDecoder::default(), unread: Box::default(), unsent: Vec::new() }
    }

    fn decode(&mut self, mut bytes: &[u8]) -> Option<Received> {
        let received = self.decoder.decode(&mut bytes, &mut self.unsent);
        self.unread = bytes.into();
        received
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Transport for ByteStream<S> {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Option<io::Result<Received>>> {
        let unread = std::mem::take(&mut self.unread);
        let mut received = if unread.is_empty() { None } else { self.decode(&unread) };
        if received.is_none() {
            // Telnet's answers go out at once, and a client that takes none is not read on.
            if self.poll_flush(cx)?.is_pending() && self.unsent.len() > MOST_BUFFERED {
                return Poll::Pending;
            }
            let mut space = [MaybeUninit::uninit(); READ_SIZE];
            let mut read = ReadBuf::uninit(&mut space);
            ready!(Pin::new(&mut self.stream).poll_read(cx, &mut read))?;
            if read.filled().is_empty() {
                return Poll::Ready(self.decoder.finish().map(Ok));
            }
            received = self.decode(read.filled());
        }
        received.map_or_else(|| give_way(cx), |received| Poll::Ready(Some(Ok(received))))
    }

    fn start_send(&mut self, lines: Vec<u8>) -> io::Result<()> {
        debug_assert!(self.unsent.is_empty());
        self.unsent = lines;
        Ok(())
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        poll_write_all(&mut self.stream, &mut self.unsent, cx)
    }

    fn buffered(&self) -> usize {
        self.unsent.len()
    }

    fn close(self: Box<Self>, linger: Duration) -> BoxFuture<'static, ()> {
        Box::pin(close_gently(self.stream, linger))
    }
}

/// Bytes that make no line are paced by no limit on commands, so each read of them ends a turn.
pub fn give_way<T>(cx: &mut Context<'_>) -> Poll<T> {
    cx.waker().wake_by_ref();
    Poll::Pending
}

/// Removes from `unsent` what the stream takes, and frees it once that is all.
pub fn poll_write_all(
    stream: &mut (impl AsyncWrite + Unpin),
    unsent: &mut Vec<u8>,
    cx: &mut Context<'_>,
) -> Poll<io::Result<()>> {
    while !unsent.is_empty() {
        match ready!(Pin::new(&mut *stream).poll_write(cx, unsent))? {
            0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
            all if all == unsent.len() => *unsent = Vec::new(),
            some => drop(unsent.drain(..some)),
        }
    }
    Pin::new(stream).poll_flush(cx)
}

/// Closing a socket that has unread input resets it, and the client may lose our last words.
/// So this ends our side, and discards input until the client ends theirs.
pub async fn close_gently(mut stream: impl AsyncRead + AsyncWrite + Unpin, linger: Duration) {
    let drain = async {
        let _ = stream.shutdown().await;
        let mut unread = vec![0; 4096];
        while let Ok(Ok(1..)) = timeout(linger, stream.read(&mut unread)).await {
            tokio::task::yield_now().await;
        }
    };
    let _ = timeout(LONGEST_DRAIN, drain).await;
}
