//! The file's formats, and the way from each to the next.

pub mod contest_of_2;
mod last_stop;
pub mod migration;
mod rooms_of_2;
pub mod version;
