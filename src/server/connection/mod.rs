//! One client's connection: its place among the limits, its task, and the lines that wait for it.

pub mod admission;
mod budget;
mod ignore_list;
mod outbox;
mod reader;
mod reply;
pub mod task;
pub mod transport;

pub use budget::Budget;
pub use ignore_list::IgnoreList;
pub use outbox::{CloseReason, Outbox, Timing, USUAL_DELIVERY};
pub use reader::Reader;
pub use reply::{Reply, room_closed};
