//! The door for ssh and PuTTY.

use std::sync::Arc;

use anyhow::Context;
use futures::future::BoxFuture;
use tokio::time::timeout_at;

use super::acceptor::{self, Acceptor};
use crate::protocol::Farewell;
use crate::server::connection::task;
use crate::server::connection::transport::Way;
use crate::server::net::arrival::{Arrival, Door};
use crate::store::{Loaded, Store};

pub struct SshDoor(Acceptor);

impl SshDoor {
    /// With the database's host key, which is made now if it has none.
    pub async fn open(store: &Store, loaded: &Loaded) -> anyhow::Result<Self> {
        let trouble = "cannot keep an SSH host key. Check the disk, or pass --ssh-port off";
        let key = match loaded.host_key.clone() {
            Some(key) => key,
            None => store.keep_host_key(acceptor::new_host_key()?).await.context(trouble)?,
        };
        Acceptor::new(&key).map(Self)
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint()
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
        let Arrival { services, socket, mut permit } = arrival;
        Box::pin(async move {
            match timeout_at(permit.deadline, self.0.accept(socket)).await {
                Ok(Some((transport, login))) => {
                    permit.login = Some(Box::new(login));
                    task::spawn(&services, transport, permit);
                }
                Ok(None) => tracing::debug!(parent: &permit.span(), "no game was asked for"),
                Err(_) => services.metrics.dropped(Farewell::Idle.word()),
            }
        })
    }
}
