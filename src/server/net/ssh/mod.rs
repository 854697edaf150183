//! The way in for ssh and PuTTY.

mod acceptor;
mod client;
pub mod door;
mod handler;
mod handshakes;
mod host_keys;
mod pipe;
mod pty;
mod small_packets;
mod wire;
