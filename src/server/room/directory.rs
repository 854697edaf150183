//! Where rooms are found. Nothing here waits for a room.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio_util::task::TaskTracker;

use super::listing::OpenRooms;
use super::{Request, Room, RoomHandle};
use crate::game::Name;
use crate::games::Preset;
use crate::protocol::{Code, Error, Message, RoomConfig};
use crate::server::admission::Origin;
use crate::server::config::Config;
use crate::server::limits;
use crate::server::metrics::Metrics;
use crate::server::odds::OddsCache;
use crate::store::Store;
use crate::table::Input;

/// The open rooms, and what they share.
pub struct Directory {
    state: Mutex<State>,
    pub(super) tasks: TaskTracker,
    pub(super) config: Arc<Config>,
    pub(super) store: Arc<Store>,
    pub(super) odds: Arc<OddsCache>,
    pub(super) metrics: Arc<Metrics>,
}

#[derive(Default)]
struct State {
    rooms: OpenRooms,
    /// Rooms that were left empty with a hand on hold, oldest first, and by whom.
    holding: Vec<(Name, Option<Origin>)>,
    closing: bool,
}

impl Directory {
    pub fn new(
        config: Arc<Config>,
        store: Arc<Store>,
        odds: Arc<OddsCache>,
        metrics: Arc<Metrics>,
    ) -> Arc<Self> {
        let (state, tasks) = Default::default();
        Arc::new(Self { state, tasks, config, store, odds, metrics })
    }

    /// Sends `request` to the room called `name`, if it is open and passes `check`. If it is not open,
    /// `open` says what to open.
    ///
    /// A room retires under the same lock, and only with an empty mailbox, so nothing is lost.
    pub fn send(
        self: &Arc<Self>,
        name: &Name,
        check: impl FnOnce(&Arc<RoomConfig>) -> Result<(), Error>,
        open: impl FnOnce() -> Result<Arc<RoomConfig>, Error>,
        request: Request,
    ) -> Result<RoomHandle, Error> {
        let mut state = self.state.lock();
        if state.closing {
            return Err(Error::new(
                Code::Unavailable,
                "the server is shutting down. Come back later",
            ));
        }
        let room = match state.rooms.get(name) {
            Some(room) => check(room.config()).map(|()| room.clone())?,
            None => {
                let room = Room::spawn(self, open()?);
                state.rooms.insert(room.clone());
                room
            }
        };
        room.send(request);
        Ok(room)
    }

    /// Unlists a room, unless `is_idle` finds that a request has come for it.
    pub fn retire(&self, name: &Name, is_idle: impl FnOnce() -> bool) -> bool {
        let mut state = self.state.lock();
        let idle = is_idle();
        if idle {
            state.rooms.remove(name);
        }
        idle
    }

    pub fn find(&self, name: &Name) -> Option<RoomHandle> {
        self.state.lock().rooms.get(name).cloned()
    }

    /// What to type after `JOIN name` for a free seat at a table like the public room `name`.
    pub fn alternative_to(&self, name: &Name) -> String {
        let (state, usual) = (self.state.lock(), self.config.public_settings(name));
        let will_do = |other: &Name| {
            let is_usual = |room: &RoomHandle| Some(&room.config().settings) == usual.as_ref();
            state.rooms.get(other).is_none_or(is_usual) && state.rooms.has_free_seat(other)
        };
        let numbers = (2..100).chain(std::iter::repeat_with(|| rand::random_range(100..1_000_000)));
        let mut others =
            numbers.map(|number| Name::trusted(&format!("{}-{number}", name.folded())));
        let other = others.find(will_do).expect("the numbers never end");
        match name.folded().parse::<Preset>() {
            Ok(game) => format!("{other} {game}"),
            Err(_) => other.to_string(),
        }
    }

    /// Notes that a room stays open only to hold a hand. With too many, the address that has the
    /// most gives up its latest.
    pub(super) fn start_holding(&self, name: &Name, origin: Option<Origin>) {
        let State { rooms, holding, .. } = &mut *self.state.lock();
        holding.push((name.clone(), origin));
        if holding.len() > limits::HOLDING_ROOMS {
            let mut counts = HashMap::<_, usize>::new();
            holding.iter().for_each(|(_, origin)| *counts.entry(*origin).or_default() += 1);
            let greediest = (0..holding.len()).max_by_key(|&index| counts[&holding[index].1]);
            if let Some(room) = greediest.and_then(|index| rooms.get(&holding.remove(index).0)) {
                room.send(Request::Table(Input::EndHolds));
            }
        }
    }

    pub(super) fn stop_holding(&self, name: &Name) {
        self.state.lock().holding.retain(|(holder, _)| holder != name);
    }

    pub(super) fn relist(&self, config: Arc<RoomConfig>, seated: usize) {
        self.state.lock().rooms.update(config, seated);
    }

    pub fn listing(&self) -> Message {
        self.state.lock().rooms.listing()
    }

    /// Lets nobody into any room from now on, and sends each of them `request`.
    pub fn close(&self, request: impl Fn() -> Request) {
        let mut state = self.state.lock();
        state.closing = true;
        self.tasks.close();
        state.rooms.all().for_each(|room| room.send(request()));
    }

    /// Waits until the directory is closed and every room has ended.
    pub async fn emptied(&self) {
        self.tasks.wait().await;
    }

    /// How many rooms are open, and how many are noted as holding a hand.
    #[cfg(test)]
    pub fn sizes(&self) -> [usize; 2] {
        let state = self.state.lock();
        [state.rooms.all().len(), state.holding.len()]
    }

    pub fn is_closing(&self) -> bool {
        self.state.lock().closing
    }
}
