//! The open rooms in the order of `ROOMS`, kept up as seats change so that asking costs little.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::RoomHandle;
use crate::engine::Name;
use crate::protocol::{Listing, Message, RoomConfig};
use crate::server::limits;

/// Fullest first, and then by name.
type Place = (Reverse<usize>, Box<str>);

fn place(seated: usize, name: &Name) -> Place {
    (Reverse(seated), name.folded().into())
}

#[derive(Default)]
pub struct OpenRooms {
    /// With how many seats are taken.
    rooms: HashMap<Name, (RoomHandle, usize)>,
    /// Those without a password.
    listed: BTreeMap<Place, Arc<RoomConfig>>,
}

impl OpenRooms {
    pub fn get(&self, name: &Name) -> Option<&RoomHandle> {
        self.rooms.get(name).map(|(room, _)| room)
    }

    pub fn has_free_seat(&self, name: &Name) -> bool {
        self.rooms
            .get(name)
            .is_none_or(|(room, seated)| *seated < room.config().settings.seats.into())
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = &RoomHandle> {
        self.rooms.values().map(|(room, _)| room)
    }

    pub fn insert(&mut self, room: RoomHandle) {
        let config = Arc::clone(room.config());
        self.rooms.insert(config.name.clone(), (room, 0));
        self.update(config, 0);
    }

    pub fn update(&mut self, config: Arc<RoomConfig>, seated: usize) {
        let Some((_, known)) = self.rooms.get_mut(&config.name) else { return };
        self.listed.remove(&place(std::mem::replace(known, seated), &config.name));
        if !config.settings.has_password() {
            self.listed.insert(place(seated, &config.name), config);
        }
    }

    pub fn remove(&mut self, name: &Name) {
        if let Some((_, seated)) = self.rooms.remove(name) {
            self.listed.remove(&place(seated, name));
        }
    }

    /// The reply to `ROOMS`.
    pub fn listing(&self) -> Message {
        let first = self.listed.iter().take(limits::LISTED_ROOMS);
        let rows = first.map(|(&(Reverse(seated), _), config)| Listing {
            config: Arc::clone(config),
            game: config.settings.rules.game(),
            seated,
            watchers: self.get(&config.name).map_or(0, |room| room.stats.watchers.load(Relaxed)),
        });
        Message::Rooms { rooms: rows.collect(), total: self.listed.len() }
    }
}
