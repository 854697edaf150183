//! Programs on the other end of the socket. They know the server only by its JSON protocol.

pub mod attempt;
pub mod bot;
mod connection;
pub mod load;
mod mind;
mod strategy;

pub use connection::Client;
pub use mind::Mind;
pub use strategy::Strategy;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a client stopped.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "cannot connect to {address}: {cause}. \
         Check that cardroom is serving there, or set --host and --port"
    )]
    Connect { address: String, cause: std::io::Error },
    #[error("the connection failed: {0}")]
    Io(#[from] std::io::Error),
    #[error("the server closed the connection. Is it full?")]
    Closed,
    #[error("another program has connected with this key. Run one at a time")]
    Replaced,
    #[error("the attempt was lost, as when the server restarts. Run the bot again")]
    AttemptLost,
    #[error("that strategy does not play {0}. cardroom bot --help lists those that do")]
    WrongStrategy(crate::games::Preset),
    #[error("the server refused: {}", .0.message.escape_debug())]
    Refused(#[from] crate::protocol::Error),
    #[error("the server sent what it should not have: {0}")]
    Protocol(&'static str),
    #[error("the server sent what it should not have: {0}")]
    Json(#[from] serde_json::Error),
}
