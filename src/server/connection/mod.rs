//! One client's connection: its place among the limits, its transport, and the lines that wait for it.

pub mod admission;
mod budget;
mod ignore_list;
mod link;
mod outbox;
mod reader;
pub mod transport;

pub use budget::Budget;
pub use ignore_list::IgnoreList;
pub use link::{LINGER, Link};
pub use outbox::{CloseReason, Outbox};
pub use reader::Reader;
