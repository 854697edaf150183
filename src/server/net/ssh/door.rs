//! The door for ssh and PuTTY.

use std::sync::Arc;

use anyhow::Context;
use futures::StreamExt;
use futures::future::BoxFuture;
use tokio::time::timeout_at;

use super::acceptor::{self, Acceptor};
use super::client::Client;
use super::handler::{Credentials, Request};
use super::handshakes::Handshakes;
use super::host_keys;
use super::pipe::Pipe;
use super::pty::Pty;
use super::wire::Wire;
use crate::protocol::Farewell;
use crate::protocol::greeting::NO_SSH_KEY;
use crate::server::connection::admission::ConnectionPermit;
use crate::server::connection::transport::{Login, Transport, Way};
use crate::server::net::arrival::{Arrival, Door, report};
use crate::server::services::Services;
use crate::server::session::task;
use crate::store::{Loaded, Store};
use crate::terminal::Terminal;

/// On one socket, since russh keeps a little of each. ssh then connects again by itself.
const MOST_SESSIONS: usize = 16;

pub struct SshDoor {
    acceptor: Acceptor,
    handshakes: Handshakes,
}

impl SshDoor {
    /// With the database's host key, which is made now if it has none.
    pub async fn open(store: &Store, loaded: &Loaded) -> anyhow::Result<Self> {
        let trouble = "cannot keep an SSH host key. Check the disk, or pass --ssh-port off";
        let key = match loaded.host_key.clone() {
            Some(key) => key,
            None => store.keep_host_key(host_keys::generate()?).await.context(trouble)?,
        };
        Ok(Self { acceptor: Acceptor::new(&key)?, handshakes: Handshakes::default() })
    }

    pub fn fingerprints(&self) -> impl Iterator<Item = String> {
        self.acceptor.fingerprints()
    }
}

impl Door for SshDoor {
    fn way(&self) -> Way {
        Way::Ssh
    }

    fn refusal(&self, reason: &str) -> Vec<u8> {
        acceptor::refusal(reason)
    }

    fn serve(self: Arc<Self>, arrival: Arrival) -> BoxFuture<'static, ()> {
        let Arrival { services, socket, permit } = arrival;
        Box::pin(async move {
            let handshake = tokio::select! {
                handshake = timeout_at(permit.deadline, self.acceptor.accept(socket)) => handshake,
                _ = self.handshakes.begin(permit.origin()) => {
                    return report(&services, "too_many_handshakes", permit.peer, Way::Ssh);
                }
            };
            match handshake {
                Ok(Some(client)) => _ = serve_sessions(client, permit, &services).await,
                Ok(None) => tracing::debug!(parent: &permit.span(), "the handshake failed"),
                Err(_) => services.metrics.dropped(Farewell::Idle.word()),
            }
        })
    }
}

/// To the rest of the server, each session is a new connection from the same place.
async fn serve_sessions(
    client: Client,
    permit: ConnectionPermit,
    services: &Arc<Services>,
) -> Option<()> {
    let (peer, asked_for) = (permit.peer, permit.asked_for.clone());
    let mut client = serve_session(client, permit, services).await?;
    for _ in 1..MOST_SESSIONS {
        let mut permit = services.admission.reserve(Way::Ssh).ok()?;
        permit.locate(peer).ok()?;
        permit.asked_for = asked_for.clone();
        client = serve_session(client, permit, services).await?;
    }
    Some(())
}

/// Gives the client back if it is still there afterwards.
async fn serve_session(
    mut client: Client,
    mut permit: ConnectionPermit,
    services: &Arc<Services>,
) -> Option<Client> {
    let Ok(request) = timeout_at(permit.deadline, client.requests.next()).await else {
        services.metrics.dropped(Farewell::Idle.word());
        client.send_away().await;
        return None;
    };
    let Request { channel, terminal, command } = request?;
    let Credentials { name, public_key } = client.credentials.clone();
    let (mut wire, given_back) = Wire::new(client, channel, command);
    let transport: Box<dyn Transport> = match terminal {
        Some((size, mode)) => Box::new(Pty::new(wire, Terminal::new(size, mode))),
        None => {
            if public_key.is_none() {
                wire.send_aside(format!("{NO_SSH_KEY}\n"));
            }
            Box::new(Pipe::new(wire))
        }
    };
    let terminal = terminal.map(|(_, mode)| mode);
    permit.login = Some(Box::new(Login { name, public_key, terminal }));
    task::spawn(services, transport, permit);
    given_back.await.ok()
}
