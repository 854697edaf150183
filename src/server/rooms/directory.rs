//! Where rooms are found. Nothing here waits for a room.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio_util::task::TaskTracker;

use super::listing::OpenRooms;
use super::{Request, Room, RoomHandle};
use crate::engine::Name;
use crate::games::Preset;
use crate::protocol::{Code, Error, Message, RoomConfig, Settings};
use crate::records::{KeptRoom, RowId};
use crate::server::batching::Batch;
use crate::server::config::Config;
use crate::server::connection::admission::Origin;
use crate::server::limits;
use crate::server::moderation::Operators;
use crate::server::monitoring::metrics::Metrics;
use crate::server::odds::OddsCache;
use crate::server::room_state::RoomState;
use crate::server::throttle::Throttles;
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
    pub(super) operators: Arc<Operators>,
    pub batch: Batch,
    pub(super) logged_openings: Throttles<1>,
    /// What each room leaves when the server stops.
    pub(super) left_behind: Mutex<Vec<(Arc<RoomConfig>, RoomState)>>,
}

#[derive(Default)]
struct State {
    rooms: OpenRooms,
    /// Rooms that were left empty with a hand on hold, in order of who left them and then of when.
    holding: Vec<(Name, Option<Origin>)>,
    /// Whether open or not, with their owners.
    kept: HashMap<Name, (Arc<RoomConfig>, RowId)>,
    closing: bool,
}

impl Directory {
    pub fn new(
        config: Arc<Config>,
        store: Arc<Store>,
        odds: Arc<OddsCache>,
        metrics: Arc<Metrics>,
        operators: Arc<Operators>,
        kept: Vec<KeptRoom>,
    ) -> Arc<Self> {
        let kept = kept.into_iter().filter_map(|KeptRoom { name, settings, password, owner }| {
            let settings = Settings::stored(&settings, password).inspect_err(
                |error| tracing::warn!(room = %name, %error, "a kept room is unreadable"),
            );
            Some((name.clone(), (config.room_with(name, settings.ok()?), owner)))
        });
        let (state, tasks) =
            (Mutex::new(State { kept: kept.collect(), ..State::default() }), TaskTracker::new());
        Arc::new(Self {
            state,
            tasks,
            config,
            store,
            odds,
            metrics,
            operators,
            batch: Batch::default(),
            logged_openings: Throttles::new(limits::LOGGED_VISITS),
            left_behind: Mutex::default(),
        })
    }

    /// Sends `request` to the room called `name`, if it passes `check`. If it is neither open nor kept,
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
                let config = match state.kept.get(name) {
                    Some((config, _)) => check(config).map(|()| Arc::clone(config))?,
                    None => open()?,
                };
                let room = Room::spawn(self, config);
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

    pub fn keeper_of(&self, name: &Name) -> Option<RowId> {
        self.state.lock().kept.get(name).map(|&(_, owner)| owner)
    }

    /// Without an owner, the room is no longer kept.
    pub(super) fn keep(&self, room: &Arc<RoomConfig>, owner: Option<RowId>) {
        let kept = &mut self.state.lock().kept;
        match owner {
            Some(owner) => kept.insert(room.name.clone(), (Arc::clone(room), owner)),
            None => kept.remove(&room.name),
        };
    }

    pub fn stop_keeping(&self, name: &Name) {
        self.state.lock().kept.remove(name);
    }

    pub fn rename_player(&self, old: &Name, new: Option<&Name>) {
        let renamed = || Request::Renamed(old.clone(), new.cloned());
        self.state.lock().rooms.all().for_each(|room| room.send(renamed()));
    }

    /// For a player who has been deleted, and with them the rooms that they kept.
    pub fn forget_player(&self, name: &Name, row: Option<RowId>) {
        self.state.lock().kept.retain(|_, (_, owner)| Some(*owner) != row);
        self.rename_player(name, None);
    }

    pub fn find(&self, name: &Name) -> Option<RoomHandle> {
        self.state.lock().rooms.get(name).cloned()
    }

    /// What to type after `JOIN name` for a free seat at a table like the public room `name`.
    pub fn alternative_to(&self, name: &Name) -> String {
        let (state, usual) = (self.state.lock(), self.config.public_settings(name));
        let will_do = |other: &Name| {
            let is_usual = |room: &RoomHandle| Some(&room.config().settings) == usual.as_ref();
            !state.kept.contains_key(other)
                && state.rooms.get(other).is_none_or(is_usual)
                && state.rooms.has_free_seat(other)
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
        holding
            .insert(holding.partition_point(|(_, other)| *other <= origin), (name.clone(), origin));
        if holding.len() > limits::HOLDING_ROOMS {
            let by_address = holding.chunk_by(|one, other| one.1 == other.1);
            let greediest = by_address.max_by_key(|rooms| (rooms.len(), rooms[0].1 == origin));
            let greediest = greediest.map_or(origin, |rooms| rooms[0].1);
            let (latest, _) =
                holding.remove(holding.partition_point(|(_, by)| *by <= greediest) - 1);
            rooms.get(&latest).inspect(|room| room.send(Request::Table(Input::EndHolds)));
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
