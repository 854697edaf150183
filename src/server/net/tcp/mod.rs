//! The way in for nc, telnet and bots.

mod decoder;
pub mod door;
mod line;
mod stream;
mod telnet;
mod urgent;

#[cfg(any(test, fuzzing))]
pub mod invariants;
#[cfg(test)]
mod tests;

pub use decoder::LineDecoder;
pub use line::is_web_request;
pub use stream::{ByteStream, close_gently, give_way, poll_write_all};
pub use urgent::TelnetSocket;
