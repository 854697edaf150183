//! The way in for `cardroom admin`.

pub mod door;
pub mod socket;
