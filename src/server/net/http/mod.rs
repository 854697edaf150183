//! The way in for browsers: the page, and its WebSocket.

pub mod door;
pub mod exchange;
mod origin;
mod page;
mod websocket;
