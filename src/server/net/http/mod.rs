//! The way in for browsers: the page, and its WebSocket.

pub mod door;
pub mod exchange;
pub mod origin;
mod page;
mod websocket;
