//! Where rooms are found. Nothing here waits for a room.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use parking_lot::Mutex;
use tokio_util::task::TaskTracker;

use super::handle::{Request, RoomHandle};
use super::listing::OpenRooms;
use crate::engine::{Name, PlayerId};
use crate::games::Preset;
use crate::protocol::{Code, Entrance, Error, Message, OwnRoom, RoomConfig};
use crate::records::{Charter, RoomKey, RowId};
use crate::server::config::Config;
use crate::server::connection::admission::Origin;
use crate::server::moderation::Operators;
use crate::server::monitoring::metrics::Metrics;
use crate::server::odds::OddsCache;
use crate::server::refusing::require;
use crate::server::throttle::Throttles;
use crate::server::{clock, limits};
use crate::store::{Failed, Store};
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
    pub(super) logged_openings: Throttles<1>,
    /// When rooms last planned to store what may be late.
    late_save: Mutex<Instant>,
    /// A room has ended with the server, and the store would not take its last changes.
    pub has_lost_changes: AtomicBool,
}

#[derive(Default)]
struct State {
    rooms: OpenRooms,
    /// Rooms that were left empty with a seat on hold, in order of who left them and then of when.
    holding: Vec<(Name, Option<Origin>)>,
    closing: bool,
}

impl Directory {
    pub fn new(
        config: Arc<Config>,
        store: Arc<Store>,
        odds: Arc<OddsCache>,
        metrics: Arc<Metrics>,
        operators: Arc<Operators>,
    ) -> Arc<Self> {
        let (state, tasks, has_lost_changes) = Default::default();
        let logged_openings = Throttles::new(limits::LOGGED_VISITS);
        Arc::new(Self {
            state,
            tasks,
            config,
            store,
            odds,
            metrics,
            operators,
            logged_openings,
            late_save: clock::now().into(),
            has_lost_changes,
        })
    }

    /// When to store a change that may be late. Rooms share the moment, and so a commit.
    pub(super) fn next_late_save(&self) -> Instant {
        let (mut planned, latest) = (self.late_save.lock(), clock::now() + limits::LATE_SAVE);
        if *planned + limits::LATE_SAVE / 8 < latest {
            *planned = latest;
        }
        *planned
    }

    /// Sends `request` to the room called `name`, which is started if it is not running.
    ///
    /// A room retires under the same lock, and only with an empty mailbox, so nothing is lost.
    pub(super) fn send(
        &self,
        name: &Name,
        start: impl FnOnce() -> RoomHandle,
        request: Request,
    ) -> Result<(), Error> {
        let mut state = self.state.lock();
        require(!state.closing, Code::Unavailable, "the server is shutting down. Come back later")?;
        state.rooms.get_or_start(name, start).send(request);
        Ok(())
    }

    /// Unlists a room, unless `is_idle` finds that a request has come for it.
    pub(super) fn retire(&self, name: &Name, is_idle: impl FnOnce() -> bool) -> bool {
        let mut state = self.state.lock();
        let idle = is_idle();
        if idle {
            state.rooms.remove(name);
        }
        idle
    }

    /// With no name, the player has been deleted.
    pub fn rename_player(&self, id: PlayerId, name: Option<&Name>) {
        let rooms = &self.state.lock().rooms;
        rooms.all().for_each(|room| room.send(Request::Renamed(id, name.cloned())));
    }

    pub fn find(&self, name: &Name) -> Option<RoomHandle> {
        self.state.lock().rooms.get(name).cloned()
    }

    pub async fn private_charter(&self, name: &Name) -> Result<Option<Charter>, Failed> {
        self.store.charter(RoomKey::private(name), clock::moment()).await
    }

    /// What to type after `JOIN name` for a free seat at a table like the public room `name`.
    pub(super) async fn alternative_to(&self, name: &Name) -> Result<String, Failed> {
        let usual = self.config.public_settings(name).map(|usual| usual.to_string());
        let will_do = |other: &Charter| {
            let is_full =
                self.find(&other.name).is_some_and(|room| room.window.is_full.load(Relaxed));
            Some(&other.settings) == usual.as_ref()
                && other.password.is_none()
                && !other.lock.is_shut()
                && !other.is_paused
                && !other.is_kept
                && !is_full
        };
        let game =
            name.folded().parse::<Preset>().map(|game| format!(" {game}")).unwrap_or_default();
        let mut number = 2;
        loop {
            let other = Name::trusted(&format!("{}-{number}", name.folded()));
            if self.private_charter(&other).await?.as_ref().is_none_or(will_do) {
                return Ok(format!("{other}{game}"));
            }
            number = if number < 20 { number + 1 } else { rand::random_range(100..1_000_000) };
        }
    }

    /// Notes that a room stays open only to hold a seat. With too many, the address that has the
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

    pub(super) fn relist(&self, config: Arc<RoomConfig>, seated: usize, is_listed: bool) {
        self.state.lock().rooms.update(config, seated, is_listed);
    }

    /// The reply to `ROOMS`.
    pub async fn listing(&self, asker: Option<RowId>) -> Result<Message, Failed> {
        let own = match asker {
            Some(row) => {
                self.store.rooms_of(row, limits::LISTED_OWN_ROOMS, clock::moment()).await?
            }
            None => Vec::new(),
        };
        let with_config = |charter| Some((self.config_of(&charter).ok()?, charter));
        let own: Vec<_> = own.into_iter().filter_map(with_config).collect();
        let open = &self.state.lock().rooms;
        let yours = own.into_iter().map(|(config, charter)| OwnRoom {
            listing: open.row(config),
            owner: charter.owner == asker,
            kept: charter.is_kept,
        });
        let (rooms, total) = open.listed();
        Ok(Message::Rooms { rooms, total, yours: yours.collect() })
    }

    /// The reply to `ROOMS name`.
    pub async fn entrance(&self, room: Name) -> Result<Entrance, Failed> {
        let charter = self.private_charter(&room).await?;
        let open = self.find(&room);
        let (rules, password) = match &charter {
            Some(charter) => (charter.settings.parse().ok(), charter.password.is_some()),
            None => {
                let usual = self.config.public_settings(&room);
                let rules = usual.map(|usual| {
                    open.as_ref().map_or(usual, |open| open.config().settings.clone())
                });
                (rules, self.config.password_of_public(&room).is_some())
            }
        };
        Ok(Entrance {
            exists: rules.is_some(),
            locked: charter.is_some_and(|charter| charter.lock.is_shut()),
            full: open.is_some_and(|open| open.window.is_full.load(Relaxed)),
            rules: rules.filter(|_| !password),
            password,
            room,
        })
    }

    /// Whether a stored room is rated is for this server to say.
    pub(super) fn config_of(&self, charter: &Charter) -> Result<Arc<RoomConfig>, Error> {
        Ok(self.config.room_with(charter.name.clone(), charter.settings.parse()?))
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

    /// How many rooms are open, and how many are noted as holding a seat.
    #[cfg(test)]
    pub fn sizes(&self) -> [usize; 2] {
        let state = self.state.lock();
        [state.rooms.all().len(), state.holding.len()]
    }

    pub fn is_closing(&self) -> bool {
        self.state.lock().closing
    }
}
