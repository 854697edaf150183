//! Carries guests and open rooms from a graceful stop to the next start, once.

mod people;
mod rooms;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::SystemTime;

use people::SavedPlayer;
use rooms::{SavedRoom, SavedSettings};
use serde::{Deserialize, Serialize};

use crate::protocol::RoomConfig;
use crate::server::config::main_room;
use crate::server::services::Services;
use crate::store::Failed;

/// Stored as JSON. Another version may read it, so a new field needs a default.
#[derive(Serialize, Deserialize)]
pub(super) struct Save {
    at: SystemTime,
    host: SavedSettings,
    /// Rooms know people by their ids, so no id is given out again.
    last_id: u64,
    players: Vec<SavedPlayer>,
    rooms: Vec<SavedRoom>,
}

impl Services {
    /// For when every room has ended.
    pub(super) async fn save_for_restart(&self) {
        let save = self.store.is_on_disk().then(|| Save::of(self));
        let Some(save) = save.filter(|save| save.players.len() + save.rooms.len() > 0) else {
            return;
        };
        let (players, rooms) = (save.players.len(), save.rooms.len());
        let json = serde_json::to_string(&save).expect("a save is plain data");
        match self.store.put_save(json).await {
            Ok(()) => tracing::info!(players, rooms, "saved for the next start"),
            Err(error) => tracing::error!(%error, "guests and open rooms could not be saved"),
        }
    }

    /// For when nothing else can stop the server from starting, and before anyone connects.
    pub async fn restore_last_stop(&self) -> Result<(), Failed> {
        match self.store.take_save().await?.as_deref().map(serde_json::from_str::<Save>) {
            Some(Ok(save)) => save.restore(self, SystemTime::now()).await?,
            Some(Err(error)) => tracing::warn!(%error, "the last stop's save is unreadable"),
            None => {}
        }
        Ok(())
    }
}

impl Save {
    pub fn of(Services { config, players, directory, .. }: &Services) -> Self {
        let rooms = directory.take_left_behind().into_iter();
        Self {
            at: SystemTime::now(),
            host: SavedSettings::of(&config.settings),
            last_id: players.last_id(),
            players: players.remembered().into_iter().filter_map(SavedPlayer::of).collect(),
            rooms: rooms.map(|(config, state)| SavedRoom::of(&config, state, players)).collect(),
        }
    }

    pub async fn restore(self, services: &Services, now: SystemTime) -> Result<(), Failed> {
        let Services { config, store, players, directory, .. } = services;
        // If the host has changed `--rules`, the old `main` must not outlive that.
        let is_same_host = self.host == SavedSettings::of(&config.settings);
        let may_return = |room: &Arc<RoomConfig>| is_same_host || room.name != main_room();

        let rooms = self.rooms.into_iter().filter_map(|room| room.restored(config));
        let rooms: Vec<_> = rooms.filter(|(room, _)| may_return(room)).collect();
        let open: HashMap<_, _> = rooms.iter().map(|(room, _)| (&room.name, room)).collect();
        // A room knows its own visitors by the very `Arc` that they hold.
        let as_open = |room: Arc<RoomConfig>| match open.get(&room.name) {
            Some(&open) if *open == room => Some(Arc::clone(open)),
            _ => Some(room).filter(may_return),
        };

        let rows = self.players.iter().filter_map(SavedPlayer::row).collect();
        let mut registered = store.registrations(rows).await?;
        let downtime = now.duration_since(self.at).unwrap_or_default();
        players.skip_ids_to(self.last_id);
        let back = self.players.into_iter().filter_map(|saved| {
            saved
                .restore(players, &mut registered, downtime, |room| as_open(room.restored(config)?))
        });
        let (players, count) = (back.count(), rooms.len());
        directory.reopen(rooms);
        tracing::info!(players, rooms = count, "restored from the last stop");
        Ok(())
    }
}
