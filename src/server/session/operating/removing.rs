//! Putting people out: of a room, or of the server.

use futures::future::join_all;

use super::Desk;
use crate::protocol::Farewell;
use crate::server::outbox::{CloseReason, Outbox};
use crate::server::players::{Found, Player};
use crate::server::room::Intervention;

impl Desk<'_> {
    /// The room is told at once, and the future waits until it has done it.
    pub(super) fn put_out(&self, player: Option<&Player>) -> impl Future<Output = ()> + use<> {
        let done = player.and_then(|player| {
            let visit = player.visit()?;
            player.set_visit(None);
            let room = self.services.directory.find(&visit.room.name)?;
            Some(room.intervene(Intervention::PutOut(player.id)))
        });
        async { _ = futures::future::OptionFuture::from(done).await }
    }

    /// The room hears first, so that it does not hold their hand as it would after a drop.
    fn send_off(
        &self,
        player: Option<&Player>,
        connection: Option<&Outbox>,
        reason: Farewell,
    ) -> impl Future<Output = ()> + use<> {
        let done = self.put_out(player);
        connection.inspect(|outbox| outbox.close(CloseReason::Bye(reason)));
        done
    }

    pub(super) async fn remove(&self, found: &Found, reason: Farewell) {
        self.send_off(found.player.as_deref(), found.connection.as_deref(), reason).await;
    }

    /// Closes every connection that a ban covers, and counts them.
    pub(super) async fn remove_the_banned(&self) -> usize {
        let (rulings, callers) = (self.rulings(), self.services.operators.callers.all());
        let banned = callers.iter().filter(|caller| caller.is_banned(&rulings));
        let going: Vec<_> = banned
            .map(|own| self.send_off(own.player().as_deref(), Some(&own.outbox), Farewell::Banned))
            .collect();
        join_all(going).await.len()
    }
}
