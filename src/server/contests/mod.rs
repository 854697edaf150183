//! The contest that a server holds.

mod attempt;
mod contest;
mod paper;

pub use attempt::Attempt;
pub use contest::Contest;
