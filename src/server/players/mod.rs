//! Who owns which name and key, and which connection speaks for them.

mod accounts;
pub mod decisions;
mod guests;
mod known;
mod lease;
mod player;
mod register;
mod registry;
mod returning;

pub use accounts::{Found, deleted};
pub use guests::Claim;
pub use lease::Lease;
pub use player::Player;
pub use registry::Players;
pub use returning::Return;
