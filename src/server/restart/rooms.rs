//! Rooms, as they are saved.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::{Name, PlayerId};
use crate::protocol::{RoomConfig, Settings};
use crate::server::config::Config;
use crate::server::players::Players;
use crate::server::room_state::{Ownership, RoomState};

#[derive(PartialEq, Serialize, Deserialize)]
pub struct SavedSettings {
    /// As they would be typed after `JOIN`.
    options: String,
    /// A hash.
    password: Option<[u8; 32]>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedConfig {
    name: Name,
    settings: SavedSettings,
}

#[derive(Serialize, Deserialize)]
pub struct SavedRoom {
    config: SavedConfig,
    state: RoomState,
}

impl SavedSettings {
    pub fn of(settings: &Settings) -> Self {
        Self { options: settings.to_string(), password: settings.password_hash() }
    }
}

impl SavedConfig {
    pub fn of(room: &RoomConfig) -> Self {
        Self { name: room.name.clone(), settings: SavedSettings::of(&room.settings) }
    }

    /// Whether it is rated is for this server to say.
    pub fn restored(self, config: &Config) -> Option<Arc<RoomConfig>> {
        let settings = Settings::stored(&self.settings.options, self.settings.password).ok()?;
        Some(config.room_with(self.name, settings))
    }
}

impl SavedRoom {
    /// A name that the server no longer knows is left out, since it may be a deleted player's.
    pub fn of(room: &RoomConfig, mut state: RoomState, players: &Players) -> Self {
        let is_the_houses = |name: &Name| name.as_str().parse::<Name>().is_err();
        let is_known = |name: &Name| is_the_houses(name) || players.find(name).is_some();
        state.standings.rows.retain(|row| is_known(&row.name));
        if let Some(Ownership { owner, visitors, kicked, .. }) = &mut state.ownership {
            // The nameless are known only by their connections, which are gone.
            visitors.retain(|person| matches!(person.id, Some(PlayerId::Person(_))));
            for person in visitors.iter_mut().chain(kicked).chain([owner]) {
                person.name.take_if(|name| !is_known(name));
            }
        }
        Self { config: SavedConfig::of(room), state }
    }

    pub fn restored(self, config: &Config) -> Option<(Arc<RoomConfig>, RoomState)> {
        Some((self.config.restored(config)?, self.state))
    }
}
