//! From a socket to a channel that is ready for the game.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use russh::server::{Config, Handle, Msg, start_stream};
use russh::{Channel, ChannelMsg, Disconnect};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::handler::{Credentials, Handler, ONLY_CARDS, Progress, is_file_transfer};
use crate::protocol::Mode;
use crate::terminal::Size;

/// A client asks for its session as soon as it is logged in. `ssh -N` never does.
const TIME_TO_ASK: Duration = Duration::from_secs(5);
const TIME_TO_READ_REFUSAL: Duration = Duration::from_secs(1);

/// russh's side of a connection. It runs while it is polled, and dropping it closes the socket.
pub type Protocol = BoxFuture<'static, Result<(), russh::Error>>;

pub struct Request {
    pub credentials: Credentials,
    pub channel: Channel<Msg>,
    /// The terminal's size, and what it can show.
    pub terminal: Option<(Size, Mode)>,
    /// Empty if there is none.
    pub command: Vec<u8>,
}

/// `None` if the client went away, or wanted something other than a game.
pub async fn shake(
    config: Arc<Config>,
    socket: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
) -> Option<(Protocol, Request)> {
    let (handler, progress) = Handler::new();
    let (handle, protocol) = start_stream(config, socket, handler).await.ok()?;
    let mut protocol = protocol.boxed();
    let request = tokio::select! {
        biased;
        _ = &mut protocol => None,
        request = follow(progress, handle) => request,
    }?;
    Some((protocol, request))
}

async fn follow(Progress { logged_in, opened }: Progress, handle: Handle) -> Option<Request> {
    let credentials = logged_in.await.ok()?;
    let request = timeout(TIME_TO_ASK, read_request(credentials, opened)).await.ok().flatten();
    if request.is_none() {
        let refusal =
            handle.disconnect(Disconnect::ByApplication, ONLY_CARDS.into(), String::new());
        let _ = timeout(TIME_TO_READ_REFUSAL, refusal.then(|_| pending::<()>())).await;
    }
    request
}

async fn read_request(
    credentials: Credentials,
    opened: oneshot::Receiver<Channel<Msg>>,
) -> Option<Request> {
    let (mut channel, mut terminal) = (opened.await.ok()?, None);
    let command = loop {
        match channel.wait().await? {
            ChannelMsg::RequestPty { term, col_width, row_height, .. } => {
                let mode = if term == "dumb" { Mode::Text } else { Mode::Color };
                terminal = Some((Size::new(col_width, row_height), mode));
            }
            ChannelMsg::RequestShell { .. } => break Vec::new(),
            ChannelMsg::Exec { command, .. } if !is_file_transfer(&command) => break command,
            ChannelMsg::Exec { .. } | ChannelMsg::RequestSubsystem { .. } => return None,
            _ => {}
        }
    };
    Some(Request { credentials, channel, terminal, command })
}
