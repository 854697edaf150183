//! Where rooms are found. Nothing here waits for a room.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::room::{self, Mail, RoomHandle};
use super::{Lock, Server, limits};
use crate::game::Name;
use crate::protocol::{Code, Error, Message};
use crate::table::RoomConfig;

#[derive(Default)]
pub struct Directory(Lock<State>);

#[derive(Default)]
struct State {
    rooms: HashMap<Name, RoomHandle>,
    /// Rooms that were left empty with a hand on hold, oldest first.
    holding: VecDeque<Name>,
    closing: bool,
}

impl Directory {
    /// Sends `mail` to the room called `name`, if it is open and passes `check`. If it is not open,
    /// `open` says what to open.
    ///
    /// A room retires under the same lock, and only with an empty mailbox, so no mail is lost.
    pub fn send(
        server: &Arc<Server>,
        name: &Name,
        check: impl FnOnce(&Arc<RoomConfig>) -> Result<(), Error>,
        open: impl FnOnce() -> Result<Arc<RoomConfig>, Error>,
        mail: Mail,
    ) -> Result<RoomHandle, Error> {
        let mut state = server.directory.0.lock();
        if state.closing {
            return Err(Error::new(
                Code::Unavailable,
                "the server is shutting down. Come back later",
            ));
        }
        let room = match state.rooms.get(name) {
            Some(room) => check(room.venue()).map(|()| room.clone())?,
            None => {
                let room = room::spawn(server, open()?);
                state.rooms.insert(name.clone(), room.clone());
                room
            }
        };
        room.send(mail);
        Ok(room)
    }

    /// Unlists a room, unless `is_idle` finds that mail has come for it.
    pub fn retire(&self, name: &Name, is_idle: impl FnOnce() -> bool) -> bool {
        let mut state = self.0.lock();
        let idle = is_idle();
        if idle {
            state.rooms.remove(name);
        }
        idle
    }

    /// Notes that a room stays open only to hold a hand. With too many, the oldest stops holding.
    pub fn note_holding(&self, name: &Name) {
        let mut state = self.0.lock();
        state.holding.push_back(name.clone());
        if state.holding.len() > limits::HOLDING_ROOMS
            && let Some(oldest) = state.holding.pop_front().filter(|oldest| oldest != name)
            && let Some(room) = state.rooms.get(&oldest)
        {
            room.send(Mail::EndHolds);
        }
    }

    /// The reply to `ROOMS`.
    pub fn listing(&self) -> Message {
        let state = self.0.lock();
        let open = state.rooms.values().filter(|room| !room.venue().settings.is_locked());
        let mut ranked: Vec<_> =
            open.map(|room| (Reverse(room.seated()), room.venue().name.folded(), room)).collect();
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

    /// Lets nobody into any room from now on, and sends each of them `mail`.
    pub fn close(&self, mail: impl Fn() -> Mail) {
        let mut state = self.0.lock();
        state.closing = true;
        state.rooms.values().for_each(|room| room.send(mail()));
    }

    /// How many rooms are open, and how many are noted as holding a hand.
    #[cfg(test)]
    pub fn sizes(&self) -> [usize; 2] {
        let state = self.0.lock();
        [state.rooms.len(), state.holding.len()]
    }

    pub fn is_closing(&self) -> bool {
        self.0.lock().closing
    }
}
