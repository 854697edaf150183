//! The operators' commands, and their replies. They are kept apart from the others so that no help
//! and no guess at a typo shows them to a player.

mod contest;
mod order;
mod report;
#[cfg(test)]
mod tests;
mod words;

pub use contest::{ContestOrder, Extension};
pub(super) use order::parse;
pub use order::{Order, Target, overview};
pub use report::{ChatRow, Complaint, ConnectionRow, Report, SanctionRow};
pub(super) use words::title;
pub use words::{for_how_long, network_of, network_text};
