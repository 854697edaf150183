//! The right to speak for a player, which passes from one connection to the next in order.

use futures::channel::oneshot;

/// Held by the connection that speaks for a player, or is about to. It ends on drop.
pub struct Lease {
    _held: oneshot::Sender<()>,
    ahead: Option<oneshot::Receiver<()>>,
}

impl Lease {
    /// Lets the older connection finish its last command.
    pub async fn wait(&mut self) {
        if let Some(ahead) = self.ahead.take() {
            let _ = ahead.await;
        }
    }
}

/// One player's leases. Unlike a lock's queue, it is joined without waiting, and so in the same
/// step that closes the older connection.
#[derive(Default)]
pub struct Line {
    last: Option<oneshot::Receiver<()>>,
}

impl Line {
    pub fn join(&mut self) -> Lease {
        let (held, ended) = oneshot::channel();
        Lease { _held: held, ahead: self.last.replace(ended) }
    }
}
