//! What operators do to a room from outside it.

use futures::FutureExt;
use futures::channel::oneshot;

use super::{Request, Room, RoomHandle};
use crate::game::PlayerId;
use crate::table::Input;

pub enum Intervention {
    /// As if they had left.
    PutOut(PlayerId),
}

impl RoomHandle {
    /// The future is ready once it is done, or the room has closed.
    pub fn intervene(&self, intervention: Intervention) -> impl Future<Output = ()> + use<> {
        let (done, answer) = oneshot::channel();
        self.send(Request::Operator(Box::new(intervention), done));
        answer.map(drop)
    }
}

impl Room {
    pub(super) fn is_operator(&self, id: PlayerId) -> bool {
        let row = self.roster.player(id).and_then(|player| player.row());
        self.directory.operators.rulings().is_operator(row)
    }

    pub(super) async fn intervene(&mut self, intervention: Intervention) {
        match intervention {
            Intervention::PutOut(id) if self.roster.outbox(id).is_some() => {
                self.show_out(id, false).await
            }
            Intervention::PutOut(_) => self.feed(Input::EndHolds),
        }
        self.conclude().await;
    }
}
