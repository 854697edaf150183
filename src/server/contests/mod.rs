//! The contest that a server holds.

mod attempt;
mod contest;
mod league;
mod paper;
mod rankings;

pub use attempt::Attempt;
pub use contest::{Contest, Entry, Format};
pub use league::Hall;
pub use paper::Paper;
