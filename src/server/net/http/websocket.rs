//! A WebSocket: one command in each message from the client, and whole lines in each of ours.

#[cfg(test)]
mod tests;

use std::future::poll_fn;
use std::io::{self, Read, Write};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use futures::future::BoxFuture;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Instant, Sleep, sleep, timeout};
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{CloseCode, Control, Data, OpCode};
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message};

use crate::protocol::{BadLine, Received};
use crate::server::connection::transport::{MOST_BUFFERED, Transport};
use crate::server::net::tcp::{LineDecoder, close_gently, give_way, poll_write_all};

/// Proxies commonly drop a socket that has been idle for a minute, and some for half of that.
const PING_EVERY: Duration = Duration::from_secs(25);
/// A message up to this long is read, and refused if it is no line. A longer one ends the input.
const LONGEST_MESSAGE: usize = 16 << 10;
const READ_SIZE: usize = 512;
const LONGEST_FRAME_HEADER: usize = 10;

pub struct WebSocket<S> {
    stream: S,
    protocol: WebSocketContext,
    /// Whole frames. Ours bypass `protocol`, whose own buffer would never shrink again.
    unsent: Vec<u8>,
    next_ping: Pin<Box<Sleep>>,
    /// Set once the client has sent something that cannot be read past.
    fault: Option<CloseCode>,
}

/// The stream as tungstenite wants it. Its writes are whole frames, and join the queue.
struct Wire<'a, 'b, S> {
    stream: &'a mut S,
    unsent: &'a mut Vec<u8>,
    cx: &'a mut Context<'b>,
    /// It reads once in a turn.
    has_read: bool,
}

impl<S: AsyncRead + Unpin> Read for Wire<'_, '_, S> {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        let length = space.len().min(READ_SIZE);
        let mut read = ReadBuf::new(&mut space[..length]);
        let polled = match std::mem::replace(&mut self.has_read, true) {
            true => give_way(self.cx),
            false => Pin::new(&mut *self.stream).poll_read(self.cx, &mut read)?,
        };
        match polled {
            Poll::Ready(()) => Ok(read.filled().len()),
            Poll::Pending => Err(io::ErrorKind::WouldBlock.into()),
        }
    }
}

impl<S> Write for Wire<'_, '_, S> {
    fn write(&mut self, frames: &[u8]) -> io::Result<usize> {
        self.unsent.write(frames)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<S> WebSocket<S> {
    /// `unread` is what came after the handshake in the same read.
    pub fn new(stream: S, unread: Vec<u8>) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_SIZE)
            .max_frame_size(Some(LONGEST_MESSAGE))
            .max_message_size(Some(LONGEST_MESSAGE));
        let protocol = WebSocketContext::from_partially_read(unread, Role::Server, Some(config));
        let next_ping = Box::pin(sleep(PING_EVERY));
        Self { stream, protocol, unsent: Vec::new(), next_ping, fault: None }
    }

    fn start_frame(&mut self, opcode: OpCode, length: usize) -> io::Result<()> {
        self.unsent.reserve(LONGEST_FRAME_HEADER + length);
        let header = FrameHeader { opcode, ..FrameHeader::default() };
        header.format(length as u64, &mut self.unsent).map_err(io::Error::other)
    }

    fn end_input(&mut self, code: CloseCode, line: Option<BadLine>) -> Option<Received> {
        self.fault = Some(code);
        line.map(Received::Bad)
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Transport for WebSocket<S> {
    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Option<io::Result<Received>>> {
        if self.fault.is_some() {
            return Poll::Ready(None);
        }
        while self.next_ping.as_mut().poll(cx).is_ready() {
            self.next_ping.as_mut().reset(Instant::now() + PING_EVERY);
            self.start_frame(OpCode::Control(Control::Ping), 0)?;
        }
        // A client that pings, and takes no pongs, is not read on.
        if self.poll_flush(cx)?.is_pending() && self.unsent.len() > MOST_BUFFERED {
            return Poll::Pending;
        }
        let wire =
            &mut Wire { stream: &mut self.stream, unsent: &mut self.unsent, cx, has_read: false };
        let received = match self.protocol.read(wire) {
            Ok(Message::Text(text)) => match read_line(&text) {
                None => return give_way(cx),
                received => received,
            },
            Ok(Message::Binary(_)) => Some(Received::Bad(BadLine::Binary)),
            Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => {
                self.protocol.flush(wire).map_err(io::Error::other)?;
                return give_way(cx);
            }
            Ok(Message::Close(_)) => None,
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => {
                return Poll::Pending;
            }
            Err(Error::Io(error)) => return Poll::Ready(Some(Err(error))),
            Err(Error::Capacity(_)) => self.end_input(CloseCode::Size, Some(BadLine::TooLong)),
            Err(Error::Utf8(_)) => self.end_input(CloseCode::Invalid, Some(BadLine::NotUtf8)),
            Err(_) => self.end_input(CloseCode::Protocol, None),
        };
        Poll::Ready(received.map(Ok))
    }

    fn start_send(&mut self, lines: Vec<u8>) -> io::Result<()> {
        self.start_frame(OpCode::Data(Data::Text), lines.len())?;
        self.unsent.extend(lines);
        Ok(())
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        poll_write_all(&mut self.stream, &mut self.unsent, cx)
    }

    fn buffered(&self) -> usize {
        self.unsent.len()
    }

    fn close(mut self: Box<Self>, linger: Duration) -> BoxFuture<'static, ()> {
        let cx = &mut Context::from_waker(std::task::Waker::noop());
        let wire =
            &mut Wire { stream: &mut self.stream, unsent: &mut self.unsent, cx, has_read: true };
        let frame = CloseFrame { code: self.fault.unwrap_or(CloseCode::Normal), reason: "".into() };
        // If the client closed first, this sends the answer to that instead.
        let _ = self.protocol.close(wire, Some(frame));
        Box::pin(async move {
            let _ = timeout(linger, poll_fn(|cx| self.poll_flush(cx))).await;
            close_gently(self.stream, linger).await;
        })
    }
}

/// Reads a message as TCP would read the same line. A blank one is nothing.
fn read_line(message: &str) -> Option<Received> {
    let line = message.trim_end_matches(['\r', '\n']);
    if line.contains(['\r', '\n']) {
        return Some(Received::Bad(BadLine::SeveralLines));
    }
    let mut decoder = LineDecoder::default();
    [line, "\n"].iter().find_map(|part| decoder.decode(&mut part.as_bytes(), &mut Vec::new()))
}
