//! SSH: the same lines as TCP, encrypted, and for a client with a terminal, a drawn table.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};
use russh::server::Config;
use russh::{Disconnect, MethodKind, SshId};
use tokio::io::{AsyncRead, AsyncWrite};

use super::handler::Credentials;
use super::handshake::{self, Request};
use super::pipe::Pipe;
use super::pty::Pty;
use super::thread::HandshakeThread;
use super::wire::{self, Wire};
use crate::protocol::greeting::NO_SSH_KEY;
use crate::server::connection::transport::{Login, Transport};
use crate::terminal::Terminal;

/// How much a client may send ahead of what has been read. Commands are short.
const WINDOW: u32 = 8 << 10;

const VERSION: &str = "SSH-2.0-cardroom";

pub struct Acceptor {
    config: Arc<Config>,
    thread: HandshakeThread,
}

/// A new private key, in OpenSSH's format.
pub fn new_host_key() -> anyhow::Result<String> {
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&rand::random()));
    Ok(key.to_openssh(LineEnding::LF)?.to_string())
}

/// Turns a client away at no cost, with a reason that it will show: a version line, and then a
/// DISCONNECT from before any key exchange (RFC 4253, sections 6 and 11.1).
pub fn refusal(reason: &str) -> Vec<u8> {
    const DISCONNECT: u8 = 1;
    let sized = |bytes: &[u8]| [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
    let code = (Disconnect::ByApplication as u32).to_be_bytes();
    let payload = [&[DISCONNECT][..], &code, &sized(reason.as_bytes()), &sized(b"")].concat();
    // At least four bytes, which with the five of the lengths make whole blocks of eight.
    let padding = vec![0; 16 - (5 + payload.len()) % 8];
    let packet = [&[padding.len() as u8][..], &payload, &padding].concat();
    [VERSION.as_bytes(), b"\r\n", &sized(&packet)].concat()
}

impl Acceptor {
    pub fn new(host_key: &str) -> anyhow::Result<Self> {
        let damaged =
            "the SSH host key in the database is damaged. Restore a backup, or pass --ssh-port off";
        let mut config = Config::default();
        config.keys = vec![PrivateKey::from_openssh(host_key).context(damaged)?];
        config.server_id = SshId::Standard(VERSION.into());
        config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
        // Everyone is let in, so there is nothing to guess.
        config.auth_rejection_time = Duration::ZERO;
        // The limits on silence are those of every other connection.
        config.inactivity_timeout = None;
        config.max_channels = 1;
        (config.window_size, config.maximum_packet_size) = (WINDOW, WINDOW);
        config.channel_buffer_size = wire::QUEUED_MESSAGES;
        // Output that waits inside russh cannot be counted as backlog.
        config.event_buffer_size = 1;
        Ok(Self { config: Arc::new(config), thread: HandshakeThread::start()? })
    }

    /// As ssh shows it to someone who connects for the first time.
    pub fn fingerprint(&self) -> String {
        self.config.keys[0].fingerprint(HashAlg::Sha256).to_string()
    }

    /// `None` if the client went away, or wanted something other than a game. Dropping the future
    /// closes the socket.
    pub async fn accept(
        &self,
        socket: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    ) -> Option<(Box<dyn Transport>, Login)> {
        let handshake = handshake::shake(Arc::clone(&self.config), socket);
        let (protocol, request) = self.thread.run(handshake).await??;
        let Request { credentials: Credentials { name, public_key }, channel, terminal, command } =
            request;
        let mut wire = Wire::new(protocol, channel, command);
        let transport: Box<dyn Transport> = match terminal {
            Some((size, mode)) => Box::new(Pty::new(wire, Terminal::new(size, mode))),
            None => {
                if public_key.is_none() {
                    wire.send_aside(format!("{NO_SSH_KEY}\n"));
                }
                Box::new(Pipe::new(wire))
            }
        };
        Some((transport, Login { name, public_key, terminal: terminal.map(|(_, mode)| mode) }))
    }
}
