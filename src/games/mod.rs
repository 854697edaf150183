//! The games that there are.

pub use crate::game::Preset;
