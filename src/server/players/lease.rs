//! The right to speak for a player, which passes from one connection to the next in order.

use tokio::sync::oneshot;

/// Held by the connection that speaks for a player. It ends on drop.
pub struct Lease {
    _held: oneshot::Sender<()>,
}

/// A place in line. It is apart from the lease, which every player's connection keeps in memory.
pub struct NextLease {
    lease: Lease,
    ahead: Option<oneshot::Receiver<()>>,
}

impl NextLease {
    /// Lets the older connection finish its last command.
    pub async fn wait(self) -> Lease {
        if let Some(ahead) = self.ahead {
            let _ = ahead.await;
        }
        self.lease
    }

    /// For when no other connection can be ahead.
    pub fn at_once(self) -> Lease {
        self.lease
    }
}

/// One player's leases. Unlike a lock's queue, it is joined without waiting, and so in the same
/// step that closes the older connection.
#[derive(Default)]
pub struct Line {
    last: Option<oneshot::Receiver<()>>,
}

impl Line {
    pub fn join(&mut self) -> NextLease {
        let (held, ended) = oneshot::channel();
        NextLease { lease: Lease { _held: held }, ahead: self.last.replace(ended) }
    }
}
