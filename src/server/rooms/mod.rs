//! Rooms. Each open one is an actor: a task that owns a table and a copy of the room's record,
//! feeds them requests and time, and delivers what they say.

mod actor;
mod advice;
mod audience;
mod books;
mod briefing;
mod charge;
mod chronicle;
mod closing;
mod commands;
mod delivery;
mod directory;
mod entering;
mod handle;
mod knock;
mod listing;
mod noise;
mod opening;
mod oversight;
mod owner;
mod room;
mod settling;
mod shared_json;
mod visit;
mod welcome;

pub use directory::Directory;
pub use handle::{Intervention, Request, Reservation, RoomHandle, room_closed};
pub use knock::{Halt, Knock, Purpose, Visitor};
pub use visit::Visit;
