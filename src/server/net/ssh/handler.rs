//! Answers a client's requests: anyone may log in, to a card table and to nothing else.

use futures::FutureExt;
use futures::channel::{mpsc, oneshot};
use russh::keys::HashAlg;
use russh::server::{Auth, ChannelOpenHandle, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Disconnect, Error, Pty, Sig};

use crate::engine::Name;
use crate::protocol::Mode;
use crate::records::Fingerprint;
use crate::terminal::Size;

pub const ONLY_CARDS: &str =
    "This is a card table, with no shell, files or forwarding. To play, connect with plain ssh.";

/// The user who is let in before being asked for a key. `BatchMode` with no key has no other way.
const ANONYMOUS: &str = "anonymous";

type Answer<T = ()> = Result<T, Error>;

/// Who a client says it is, and has proved to be.
#[derive(Clone)]
pub struct Credentials {
    pub name: Option<Name>,
    pub public_key: Option<Fingerprint>,
}

/// A session, as the client has asked for it.
pub struct Request {
    pub channel: Channel<Msg>,
    /// The terminal's size, and what it can show.
    pub terminal: Option<(Size, Mode)>,
    /// Empty if there is none.
    pub command: Vec<u8>,
}

pub struct Handler {
    logged_in: Option<oneshot::Sender<Credentials>>,
    /// The session that is being set up.
    draft: Option<Request>,
    requests: mpsc::Sender<Request>,
}

impl Handler {
    pub fn new() -> (Self, oneshot::Receiver<Credentials>, mpsc::Receiver<Request>) {
        let ((log_in, logged_in), (requests, asked)) = (oneshot::channel(), mpsc::channel(0));
        (Self { logged_in: Some(log_in), draft: None, requests }, logged_in, asked)
    }

    fn log_in(&mut self, name: Option<Name>, key: Option<Fingerprint>) -> Answer<Auth> {
        let logged_in = self.logged_in.take().ok_or(Error::Inconsistent)?;
        logged_in.send(Credentials { name, public_key: key }).or(Err(Error::Disconnect))?;
        Ok(Auth::Accept)
    }

    /// russh also queues each request for the channel's reader, so those copies are discarded.
    /// Once the game has begun that reader may be busy, and no client has a reason to send one.
    fn draft(&mut self) -> Answer<&mut Request> {
        let draft = self.draft.as_mut().ok_or(Error::Inconsistent)?;
        while let Some(Some(_)) = draft.channel.wait().now_or_never() {}
        Ok(draft)
    }

    fn start(&mut self, command: &[u8], session: &mut Session) -> Answer {
        self.draft()?.command = command.to_vec();
        let request = self.draft.take().ok_or(Error::Inconsistent)?;
        session.channel_success(request.channel.id())?;
        self.requests.try_send(request).or(Err(Error::Disconnect))
    }
}

fn turn_away(session: &mut Session) -> Answer {
    session.disconnect(Disconnect::ByApplication, ONLY_CARDS, "")
}

/// scp before OpenSSH 9 runs itself as a remote command.
fn is_file_transfer(command: &[u8]) -> bool {
    command.starts_with(b"scp ")
}

/// What is not here, russh refuses: passwords, certificates and every kind of forwarding.
impl russh::server::Handler for Handler {
    type Error = Error;

    /// Every client tries this first, so to let it in would keep it from showing its key.
    async fn auth_none(&mut self, user: &str) -> Answer<Auth> {
        if user == ANONYMOUS { self.log_in(None, None) } else { Ok(Auth::reject()) }
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Answer<Auth> {
        let fingerprint = key.public_key.fingerprint(HashAlg::Sha256).sha256().map(Fingerprint);
        self.log_in(user.parse().ok(), fingerprint)
    }

    /// Clients try this when they have run out of keys. It asks nothing.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _submethods: &str,
        _response: Option<Response<'a>>,
    ) -> Answer<Auth> {
        self.log_in(user.parse().ok(), None)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _session: &mut Session,
    ) -> Answer {
        self.draft = Some(Request { channel, terminal: None, command: Vec::new() });
        reply.accept().await;
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        _modes: &[(Pty, u32)],
        session: &mut Session,
    ) -> Answer {
        let mode = if term == "dumb" { Mode::Text } else { Mode::Color };
        self.draft()?.terminal = Some((Size::new(columns, rows), mode));
        session.channel_success(channel)
    }

    async fn shell_request(&mut self, _: ChannelId, session: &mut Session) -> Answer {
        self.start(b"", session)
    }

    async fn exec_request(
        &mut self,
        _: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Answer {
        if is_file_transfer(command) { turn_away(session) } else { self.start(command, session) }
    }

    async fn subsystem_request(&mut self, _: ChannelId, _: &str, session: &mut Session) -> Answer {
        turn_away(session)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        _name: &str,
        _value: &str,
        session: &mut Session,
    ) -> Answer {
        self.draft()?;
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _single_connection: bool,
        _protocol: &str,
        _cookie: &str,
        _screen: u32,
        session: &mut Session,
    ) -> Answer {
        self.draft()?;
        session.channel_failure(channel)
    }

    /// A signal is meant to end the remote program.
    async fn signal(&mut self, _: ChannelId, _: Sig, _: &mut Session) -> Answer {
        Err(Error::Disconnect)
    }
}
