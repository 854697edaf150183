//! The network side: a task for each connection, an actor for each room, and what they share.
//!
//! A connection finds a room in the directory and sends it requests. A room answers into each
//! member's outbox, and never waits for one. docs/architecture.md has the picture.

mod admission;
mod batching;
mod config;
mod connection;
mod contest;
mod doors;
mod endpoints;
mod http;
mod in_process;
mod invite;
mod limits;
mod listener;
mod metrics;
mod monitoring;
mod odds;
mod operators;
mod outbox;
mod players;
mod refusals;
mod restart;
mod review;
mod room;
mod room_state;
mod run;
mod services;
mod session;
mod site;
mod throttle;
mod transport;

#[cfg(test)]
mod tests;

pub use config::Config;
#[cfg(feature = "ssh")]
pub use doors::SshDoor;
pub use doors::{Listener, TcpDoor, WebDoor};
pub use endpoints::Endpoints;
pub use in_process::Server;
pub use limits::SPARE_DESCRIPTORS;
pub use listener::bind;
pub use monitoring::serve as serve_metrics;
pub use run::run;
pub use services::Services;
pub use site::Site;
pub use transport::admin::AdminSocket;
pub use transport::proxy::{Network, Proxies};
#[cfg(fuzzing)]
pub use transport::tcp::invariants::check as check_decoder;
