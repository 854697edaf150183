//! The ways in besides a plain socket, and how the program is started and stopped.

mod admin;
mod backup;
mod browser;
#[cfg(target_os = "linux")]
mod crowds;
mod invite;
mod logins;
mod page;
mod process;
mod proxies;
mod telnet;
mod websocket;
