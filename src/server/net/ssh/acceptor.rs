//! From a socket to a client that has logged in.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use futures::{FutureExt, StreamExt};
use russh::keys::HashAlg;
use russh::server::{Config, start_stream};
use russh::{Disconnect, MethodKind, SshId, kex};
use tokio::net::TcpStream;
use tokio::runtime::{Builder, Handle};
use tokio_util::task::AbortOnDropHandle;

use super::client::Client;
use super::handler::Handler;
use super::small_packets::SmallPackets;
use super::{host_keys, wire};

/// How much a client may send ahead of what has been read. Commands are short.
const WINDOW: u32 = 8 << 10;

const VERSION: &str = "SSH-2.0-cardroom";

/// A client decides how much arithmetic it causes, so none of that is done where tables are
/// played, and a burst of handshakes does not hold up those who have finished theirs.
pub struct Acceptor {
    config: Arc<Config>,
    handshake_thread: Handle,
    cipher_thread: Handle,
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

/// It lasts as long as the process, since goodbyes are said after the door has closed.
fn thread(name: &str) -> anyhow::Result<Handle> {
    let mut builder = Builder::new_multi_thread();
    let runtime = builder.worker_threads(1).thread_name(name).enable_time().build()?;
    Ok(Box::leak(Box::new(runtime)).handle().clone())
}

impl Acceptor {
    pub fn new(host_key: &str) -> anyhow::Result<Self> {
        let damaged =
            "the SSH host key in the database is damaged. Restore a backup, or pass --ssh-port off";
        let mut config = Config::default();
        config.keys = host_keys::read(host_key).context(damaged)?;
        config.preferred.kex.to_mut().push(kex::ECDH_SHA2_NISTP256);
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
        Ok(Self {
            config: Arc::new(config),
            handshake_thread: thread("ssh-handshakes")?,
            cipher_thread: thread("ssh-ciphers")?,
        })
    }

    /// As ssh shows them to someone who connects for the first time. The usual one is first.
    pub fn fingerprints(&self) -> impl Iterator<Item = String> {
        self.config.keys.iter().map(|key| key.fingerprint(HashAlg::Sha256).to_string())
    }

    /// `None` if the client went away. Dropping the future closes the socket.
    pub async fn accept(&self, socket: TcpStream) -> Option<Client> {
        let ((handler, logged_in, requests), config) = (Handler::new(), Arc::clone(&self.config));
        let handshake = self.handshake_thread.spawn(async {
            let (reader, writer) = socket.into_split();
            let socket = tokio::io::join(SmallPackets(reader), writer);
            let (handle, protocol) = start_stream(config, socket, handler).await.ok()?;
            let mut protocol = protocol.map(drop).boxed();
            tokio::select! {
                biased;
                () = &mut protocol => None,
                credentials = logged_in => Some((credentials.ok()?, handle, protocol)),
            }
        });
        let (credentials, handle, protocol) = AbortOnDropHandle::new(handshake).await.ok()??;
        let protocol = AbortOnDropHandle::new(self.cipher_thread.spawn(protocol)).fuse();
        Some(Client { credentials, handle, protocol, requests: requests.peekable() })
    }
}
