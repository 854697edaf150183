//! The network side: a task for each connection, an actor for each room, and what they share.
//!
//! A connection finds a room in the directory and sends it requests. A room answers into each
//! member's outbox, and never waits for one. docs/architecture.md has the picture.

mod address;
mod clock;
mod config;
mod connection;
mod contests;
mod in_process;
mod limits;
mod moderation;
mod monitoring;
mod net;
mod odds;
mod players;
mod refusing;
mod rooms;
mod run;
mod services;
mod session;
mod sharing;
mod throttle;

#[cfg(test)]
mod tests;

pub use address::endpoints::Endpoints;
pub use address::proxy::{Network, Proxies};
pub use address::site::Site;
pub use config::Config;
pub use in_process::Server;
pub use limits::SPARE_DESCRIPTORS;
pub use monitoring::endpoint::serve as serve_metrics;
pub use net::arrival::Listener;
pub use net::console::AdminSocket;
pub use net::http::door::WebDoor;
pub use net::listener::bind;
#[cfg(feature = "ssh")]
pub use net::ssh::door::SshDoor;
pub use net::tcp::door::TcpDoor;
#[cfg(fuzzing)]
pub use net::tcp::invariants::check as check_decoder;
pub use run::run;
pub use services::Services;
