//! The way in for ssh and PuTTY.

mod acceptor;
pub mod door;
mod handler;
mod handshake;
mod pipe;
mod pty;
mod thread;
mod wire;
