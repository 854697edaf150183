//! What load is asked for.

use std::time::Duration;

use crate::games::Preset;

pub struct Load {
    pub server: String,
    pub game: Preset,
    pub per_room: u8,
    pub register: bool,
    pub rooms: usize,
    pub length: Duration,
    /// Commands a second in all. Without it, each room goes as fast as it is answered.
    pub rate: Option<f64>,
    /// The server's process, if it is on this machine and is to be measured.
    pub pid: Option<u32>,
}
