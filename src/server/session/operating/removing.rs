//! Putting people out: of a room, or of the server.

use futures::future::{OptionFuture, join_all};

use super::Desk;
use crate::engine::Name;
use crate::protocol::{Code, Error, Farewell};
use crate::records::RoomKey;
use crate::server::connection::{CloseReason, Outbox};
use crate::server::players::{Found, Player};
use crate::server::refusing::{bad_argument, require};
use crate::server::rooms::Intervention;
use crate::server::services::Services;

impl Desk<'_> {
    /// The room is told at once, and the future waits until it has done it.
    pub(super) fn put_out(&self, player: Option<&Player>) -> impl Future<Output = ()> + use<> {
        let done = player.and_then(|player| {
            let address = player.room()?;
            player.move_to(None);
            let room = self.services.directory.find(&address.name)?;
            Some(room.intervene(Intervention::PutOut(player.id)))
        });
        async { _ = OptionFuture::from(done).await }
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
        self.send_off(Some(&found.player), found.connection.as_deref(), reason).await;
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

    pub(super) async fn kick(&self, name: &Name) -> Result<String, Error> {
        let found = self.find_subject(name).await?;
        let in_room = found.connection.map(|_| found.player).and_then(|player| {
            Some((player.id, self.services.directory.find(&player.room()?.name)?))
        });
        let message = format!("{name} is in no room. WHO ALL shows where everyone is");
        let (id, room) = in_room.ok_or_else(|| bad_argument(message))?;
        room.intervene(Intervention::Kick(id)).await;
        Ok(format!("{name} is out of room {} once their hands are over.", room.config().name))
    }

    pub(super) async fn close(&self, name: &Name) -> Result<String, Error> {
        let Services { directory, store, .. } = self.services;
        let was_stored = store.forget_room(RoomKey::private(name)).await?;
        match directory.find(name) {
            Some(room) => room.intervene(Intervention::Close).await,
            None => {
                require(was_stored, Code::NoSuchRoom, format!("there is no room called {name}"))?
            }
        }
        Ok(format!("Room {name} is closed, as soon as no round is in play."))
    }
}
