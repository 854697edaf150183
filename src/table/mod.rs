//! A table as a pure state machine: an [`Input`] and the time go in, and messages come out.
//!
//! It knows seats, readiness and clocks, and leaves cards and bets to its game. Each file that
//! adds methods to [`Table`] has one of those jobs.

mod absence;
mod clock;
mod context;
mod dealing;
mod holding;
mod hosting;
mod inputs;
mod pace;
mod player;
mod readiness;
mod rounds;
mod scene;
mod seating;
mod stakes;
pub mod standings;
mod state;
mod turns;
mod view;
mod wallet;

#[cfg(test)]
mod tests;

pub use context::{Arrival, Bank, Context, Input, Task, To, Verdict};
pub use holding::HOLD;
pub use pace::agreed;
use player::Player;
#[cfg(feature = "ssh")]
pub use scene::Cue;
pub use scene::Scene;
pub use state::{Deal, Pace, Table};
pub use wallet::{TableId, Wallet};
