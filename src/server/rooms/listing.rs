//! The open rooms in the order of `ROOMS`, kept up as seats change so that asking costs little.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::handle::RoomHandle;
use crate::engine::Name;
use crate::protocol::{Listing, RoomConfig};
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
    /// Those that have someone in them, and no password.
    listed: BTreeMap<Place, Arc<RoomConfig>>,
}

impl OpenRooms {
    pub fn get(&self, name: &Name) -> Option<&RoomHandle> {
        self.rooms.get(name).map(|(room, _)| room)
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = &RoomHandle> {
        self.rooms.values().map(|(room, _)| room)
    }

    pub fn get_or_start(&mut self, name: &Name, start: impl FnOnce() -> RoomHandle) -> &RoomHandle {
        &self.rooms.entry(name.clone()).or_insert_with(|| (start(), 0)).0
    }

    pub fn update(&mut self, config: Arc<RoomConfig>, seated: usize, is_listed: bool) {
        let Some((_, known)) = self.rooms.get_mut(&config.name) else { return };
        self.listed.remove(&place(std::mem::replace(known, seated), &config.name));
        if is_listed {
            self.listed.insert(place(seated, &config.name), config);
        }
    }

    pub fn remove(&mut self, name: &Name) {
        if let Some((_, seated)) = self.rooms.remove(name) {
            self.listed.remove(&place(seated, name));
        }
    }

    /// The first rows of `ROOMS`, and how many there are.
    pub fn listed(&self) -> (Vec<Listing>, usize) {
        let first = self.listed.values().take(limits::LISTED_ROOMS);
        (first.map(|config| self.row(Arc::clone(config))).collect(), self.listed.len())
    }

    pub fn row(&self, config: Arc<RoomConfig>) -> Listing {
        let counts =
            |(room, seated): &(RoomHandle, _)| (*seated, room.window.watchers.load(Relaxed));
        let (seated, watchers) = self.rooms.get(&config.name).map_or((0, 0), counts);
        Listing { game: config.settings.rules.game(), seated, watchers, config }
    }
}
