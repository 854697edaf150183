//! Answers a client's requests: anyone may log in, to a card table and to nothing else.

use russh::keys::HashAlg;
use russh::server::{Auth, ChannelOpenHandle, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Disconnect, Error, Pty, Sig};
use tokio::sync::oneshot;

use crate::engine::Name;
use crate::records::Fingerprint;

pub const ONLY_CARDS: &str =
    "This is a card table, with no shell, files or forwarding. To play, connect with plain ssh.";

/// Who a client says it is, and has proved to be.
pub struct Credentials {
    pub name: Option<Name>,
    pub public_key: Option<Fingerprint>,
}

/// The steps of a handshake, as the client takes them.
pub struct Progress {
    pub logged_in: oneshot::Receiver<Credentials>,
    pub opened: oneshot::Receiver<Channel<Msg>>,
}

pub struct Handler {
    logged_in: Option<oneshot::Sender<Credentials>>,
    opened: Option<oneshot::Sender<Channel<Msg>>>,
    /// The game has begun.
    started: bool,
}

impl Handler {
    pub fn new() -> (Self, Progress) {
        let ((log_in, logged_in), (open, opened)) = (oneshot::channel(), oneshot::channel());
        let handler = Self { logged_in: Some(log_in), opened: Some(open), started: false };
        (handler, Progress { logged_in, opened })
    }

    fn log_in(&mut self, user: &str, public_key: Option<Fingerprint>) -> Result<Auth, Error> {
        report(&mut self.logged_in, Credentials { name: user.parse().ok(), public_key })?;
        Ok(Auth::Accept)
    }

    /// russh queues each request for the channel's reader, at up to 256 KiB. Once the game has
    /// begun that reader may be busy, and no client has a reason to send one.
    fn answer(&self, yes: bool, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        match (self.started, yes) {
            (true, _) => Err(Error::Inconsistent),
            (false, true) => session.channel_success(channel),
            (false, false) => session.channel_failure(channel),
        }
    }

    fn start(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.answer(true, channel, session)?;
        self.started = true;
        Ok(())
    }
}

/// A step that is taken twice ends the connection.
fn report<T>(step: &mut Option<oneshot::Sender<T>>, value: T) -> Result<(), Error> {
    step.take().and_then(|step| step.send(value).ok()).ok_or(Error::Disconnect)
}

fn turn_away(session: &mut Session) -> Result<(), Error> {
    session.disconnect(Disconnect::ByApplication, ONLY_CARDS, "")
}

/// scp before OpenSSH 9 runs itself as a remote command.
pub fn is_file_transfer(command: &[u8]) -> bool {
    command.starts_with(b"scp ")
}

/// What is not here, russh refuses: passwords, certificates and every kind of forwarding. It
/// refuses to log anyone in by `none` too, which would keep a client from showing its key.
impl russh::server::Handler for Handler {
    type Error = Error;

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        self.log_in(user, key.public_key.fingerprint(HashAlg::Sha256).sha256().map(Fingerprint))
    }

    /// Clients try this when they have run out of keys. It asks nothing.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _submethods: &str,
        _response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        self.log_in(user, None)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _session: &mut Session,
    ) -> Result<(), Error> {
        report(&mut self.opened, channel)?;
        reply.accept().await;
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        _term: &str,
        _columns: u32,
        _rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        _modes: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.answer(true, channel, session)
    }

    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.start(channel, session)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        if is_file_transfer(command) { turn_away(session) } else { self.start(channel, session) }
    }

    async fn subsystem_request(
        &mut self,
        _channel: ChannelId,
        _name: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        turn_away(session)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        _name: &str,
        _value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.answer(false, channel, session)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _single_connection: bool,
        _protocol: &str,
        _cookie: &str,
        _screen: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.answer(false, channel, session)
    }

    /// A signal is meant to end the remote program.
    async fn signal(&mut self, _: ChannelId, _: Sig, _: &mut Session) -> Result<(), Error> {
        Err(Error::Disconnect)
    }
}
