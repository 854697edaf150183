//! A client that has logged in. It has one session at a time, and under ssh's `ControlPersist`,
//! another after that.

use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use futures::FutureExt;
use futures::channel::mpsc::Receiver;
use futures::future::{Fuse, FusedFuture, poll_fn};
use futures::stream::Peekable;
use russh::Disconnect;
use russh::server::Handle;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use super::handler::{Credentials, ONLY_CARDS, Request};

const TIME_TO_READ_REFUSAL: Duration = Duration::from_secs(1);

/// Dropping it closes the socket.
pub struct Client {
    pub credentials: Credentials,
    pub handle: Handle,
    /// russh's side of the connection.
    pub protocol: Fuse<AbortOnDropHandle<()>>,
    /// They end once it has hung up.
    pub requests: Peekable<Receiver<Request>>,
}

impl Client {
    /// Waits until it has either asked for a session or hung up.
    pub async fn wants_another(&mut self) -> bool {
        Pin::new(&mut self.requests).peek().await.is_some()
    }

    pub fn poll_hung_up(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        if self.protocol.is_terminated() {
            return Poll::Ready(());
        }
        self.protocol.poll_unpin(cx).map(drop)
    }

    /// For one that never asks for a session, as `ssh -N` does not.
    pub async fn send_away(mut self) {
        let _ = timeout(TIME_TO_READ_REFUSAL, async {
            let why = Disconnect::ByApplication;
            let _ = self.handle.disconnect(why, ONLY_CARDS.into(), String::new()).await;
            poll_fn(|cx| self.poll_hung_up(cx)).await;
        })
        .await;
    }
}
