//! An SSH channel's bytes in both directions, with a bound on each.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, poll_fn};
use russh::server::Msg;
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};
use tokio_util::bytes::{Buf, BytesMut};

use super::client::Client;
use crate::terminal::Size;

/// With this much input unread, no more is taken, and the channel's window holds the client back.
const READ_AHEAD: usize = 1024;
/// How many messages russh holds for us before it stops reading the socket.
pub const QUEUED_MESSAGES: usize = 32;
/// ssh hangs up only once its own output has been read, and loses the rest if we go first. So it
/// gets this many times as long as a TCP client.
const PATIENCE: u32 = 10;
const STDERR: u32 = 1;

type Sending = BoxFuture<'static, Result<(), russh::Error>>;

/// Dropping it closes the socket.
pub struct Wire {
    client: Client,
    give_back: oneshot::Sender<Client>,
    reader: ChannelReadHalf,
    writer: Arc<ChannelWriteHalf<Msg>>,
    /// The write that is under way, and its length.
    sending: Option<(Sending, usize)>,
    input: BytesMut,
    /// Nothing will be added to `input`.
    input_ended: bool,
    /// The window's new size, if it has changed.
    pub resized: Option<Size>,
}

impl Wire {
    /// A remote command is the first line of the input. A client that outlasts its session comes
    /// back through the receiver.
    pub fn new(
        client: Client,
        channel: Channel<Msg>,
        mut command: Vec<u8>,
    ) -> (Self, oneshot::Receiver<Client>) {
        command.push(b'\n');
        let ((reader, writer), (give_back, given_back)) = (channel.split(), oneshot::channel());
        let wire = Self {
            client,
            give_back,
            reader,
            writer: Arc::new(writer),
            sending: None,
            input: command.as_slice().into(),
            input_ended: false,
            resized: None,
        };
        (wire, given_back)
    }

    /// Takes in what has arrived. `Pending` once that is all there is.
    pub fn poll_fill(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        for _ in 0..QUEUED_MESSAGES {
            if self.input_ended || self.input.len() >= READ_AHEAD {
                break;
            }
            match ready!(pin!(self.reader.wait()).poll(cx)) {
                Some(ChannelMsg::Data { data }) => self.input.extend_from_slice(&data),
                Some(ChannelMsg::WindowChange { col_width, row_height, .. }) => {
                    self.resized = Some(Size::new(col_width, row_height));
                }
                // A client that sends its last lines and hangs up still has them run.
                Some(ChannelMsg::Eof | ChannelMsg::Close) | None => self.input_ended = true,
                Some(_) => {}
            }
        }
        Poll::Ready(())
    }

    /// Lends the input to `take`, which leaves in the slice what it has not used.
    pub fn read<T>(&mut self, take: impl FnOnce(&mut &[u8]) -> T) -> T {
        let mut unread = &self.input[..];
        let taken = take(&mut unread);
        match unread.len() {
            0 => self.input = BytesMut::new(),
            left => self.input.advance(self.input.len() - left),
        }
        taken
    }

    pub fn has_input(&self) -> bool {
        !self.input.is_empty()
    }

    pub fn has_ended(&self) -> bool {
        self.input_ended && !self.has_input()
    }

    /// Only after a flush has finished. It waits for the client's window, as russh's own
    /// `Session::data` does not.
    pub fn send(&mut self, text: String) {
        if !text.is_empty() {
            let (writer, length) = (self.writer.clone(), text.len());
            self.sending = Some((async move { writer.data_bytes(text).await }.boxed(), length));
        }
    }

    /// As [`Self::send`], but to the client's standard error.
    pub fn send_aside(&mut self, text: String) {
        let (writer, length) = (self.writer.clone(), text.len());
        let sending = async move { writer.extended_data_bytes(STDERR, text).await };
        self.sending = Some((sending.boxed(), length));
    }

    pub fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let Some((sending, _)) = &mut self.sending else { return Poll::Ready(Ok(())) };
        let result = match sending.poll_unpin(cx) {
            Poll::Ready(result) => result.map_err(io::Error::other),
            // Nothing wakes a writer that waits for the window of a client that has gone.
            Poll::Pending => {
                ready!(self.client.poll_hung_up(cx));
                Err(io::ErrorKind::BrokenPipe.into())
            }
        };
        self.sending = None;
        Poll::Ready(result)
    }

    pub fn buffered(&self) -> usize {
        self.sending.as_ref().map_or(0, |(_, length)| *length)
    }

    /// After a flush, ends as a program that succeeded, and waits for the client to hang up.
    pub async fn finish(self, last_words: String, linger: Duration) {
        let Self { mut client, give_back, reader, writer, .. } = self;
        let deadline = Instant::now() + linger * PATIENCE;
        drop(reader);
        let farewell = async {
            writer.data_bytes(last_words).await?;
            writer.exit_status(0).await?;
            writer.eof().await?;
            writer.close().await
        };
        tokio::select! {
            said = timeout_at(deadline, farewell) => if said.is_err() { return },
            () = poll_fn(|cx| client.poll_hung_up(cx)) => return,
        }
        if timeout_at(deadline, client.wants_another()).await.unwrap_or(true) {
            let _ = give_back.send(client);
        }
    }
}
