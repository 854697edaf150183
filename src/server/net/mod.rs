//! The ways in. Each has a folder, with all that it takes to turn its bytes into lines and back.

pub mod arrival;
pub mod console;
pub mod http;
pub mod listener;
#[cfg(feature = "ssh")]
pub mod ssh;
pub mod tcp;
