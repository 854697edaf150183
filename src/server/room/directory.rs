//! Where rooms are found. Nothing here waits for a room.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio_util::task::TaskTracker;

use super::{Request, Room, RoomHandle};
use crate::game::Name;
use crate::protocol::{Code, Error, Message, RoomConfig};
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
    rooms: HashMap<Name, RoomHandle>,
    /// Rooms that were left empty with a hand on hold, oldest first.
    holding: VecDeque<Name>,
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
                state.rooms.insert(name.clone(), room.clone());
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

    /// Notes that a room stays open only to hold a hand. With too many, the oldest stops holding.
    pub fn note_holding(&self, name: &Name) {
        let mut state = self.state.lock();
        state.holding.push_back(name.clone());
        if state.holding.len() > limits::HOLDING_ROOMS
            && let Some(oldest) = state.holding.pop_front().filter(|oldest| oldest != name)
            && let Some(room) = state.rooms.get(&oldest)
        {
            room.send(Request::Table(Input::EndHolds));
        }
    }

    /// The reply to `ROOMS`.
    pub fn listing(&self) -> Message {
        let state = self.state.lock();
        let open = state.rooms.values().filter(|room| !room.config().settings.has_password());
        let mut ranked: Vec<_> =
            open.map(|room| (Reverse(room.seated()), room.config().name.folded(), room)).collect();
        let total = ranked.len();
        if total > limits::LISTED_ROOMS {
            ranked.select_nth_unstable_by_key(limits::LISTED_ROOMS, |&(seated, name, _)| {
                (seated, name)
            });
            ranked.truncate(limits::LISTED_ROOMS);
        }
        ranked.sort_unstable_by_key(|&(seated, name, _)| (seated, name));
        Message::Rooms { rooms: ranked.iter().map(|(.., room)| room.listing()).collect(), total }
    }

    /// Lets nobody into any room from now on, and sends each of them `request`.
    pub fn close(&self, request: impl Fn() -> Request) {
        let mut state = self.state.lock();
        state.closing = true;
        self.tasks.close();
        state.rooms.values().for_each(|room| room.send(request()));
    }

    /// Waits until the directory is closed and every room has ended.
    pub async fn emptied(&self) {
        self.tasks.wait().await;
    }

    /// How many rooms are open, and how many are noted as holding a hand.
    #[cfg(test)]
    pub fn sizes(&self) -> [usize; 2] {
        let state = self.state.lock();
        [state.rooms.len(), state.holding.len()]
    }

    pub fn is_closing(&self) -> bool {
        self.state.lock().closing
    }
}
