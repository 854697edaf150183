//! `cardroom results`: the contest's gradebook.

mod command;
mod grades;
mod sheet;
mod tables;

pub use command::{Args, run};
