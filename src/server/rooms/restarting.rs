//! A room's part in a restart: what it leaves at the stop, and how it waits after the start.

use std::sync::Arc;

use super::{Directory, Request, Room, Stage};
use crate::protocol::RoomConfig;
use crate::server::limits;
use crate::server::room_state::RoomState;
use crate::table::Bank;

impl Room {
    /// Everyone here is noted as if their connection had dropped.
    pub(super) fn leave_behind(&mut self) {
        let members: Vec<_> = self.roster.connected().map(|(member, _)| member.id).collect();
        for id in members {
            if let Some(place) = self.table.place_of(id) {
                self.roster.keep_place(id, place);
            }
            self.note_departure(id, true);
        }
        self.finish_renames();
        // A private room has no owner until someone has entered it.
        if !self.is_condemned && (self.ownership.is_some() || self.is_public()) {
            let room = (Arc::clone(self.table.config()), self.state());
            self.directory.left_behind.lock().push(room);
        }
    }

    /// The standings of a kept room are those on disk.
    pub(super) async fn reopen(&mut self, mut state: RoomState) {
        if self.recall_kept().await.is_ok() && self.is_kept() {
            state.standings = self.table.standings().clone();
        }
        let is_kept = self.directory.keeper_of(&self.table.config().name).is_some();
        state.ownership.iter_mut().for_each(|ownership| ownership.kept = is_kept);
        self.restore(state);
        (self.stage, self.awaits_its_people) = (Stage::Open, true);
    }
}

impl Directory {
    /// The rooms that were open when the server stopped.
    pub fn take_left_behind(&self) -> Vec<(Arc<RoomConfig>, RoomState)> {
        std::mem::take(&mut self.left_behind.lock())
    }

    /// Opens the rooms of the last server. For a while, they stay open even if they are empty.
    pub fn reopen(self: &Arc<Self>, rooms: Vec<(Arc<RoomConfig>, RoomState)>) {
        let open = |(config, state): (Arc<RoomConfig>, _)| {
            let request = Request::Reopen(Box::new(state));
            self.send(&config.name, |_| Ok(()), || Ok(Arc::clone(&config)), request).ok()
        };
        let rooms: Vec<_> = rooms.into_iter().filter_map(open).collect();
        tokio::spawn(async move {
            tokio::time::sleep(limits::SAVED_ROOM_WAIT).await;
            rooms.iter().for_each(|room| room.send(Request::StopWaiting));
        });
    }
}
