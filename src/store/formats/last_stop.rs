//! What a server of format 2 saved when it was stopped gracefully: its guests and open rooms.

use std::time::{Duration, SystemTime};

use serde::Deserialize;

use crate::engine::{Name, PlayerId, Standing};
use crate::games::Preset;
use crate::records::{Place, Tally};

#[derive(Deserialize)]
pub struct LastStop {
    pub at: SystemTime,
    pub players: Vec<Player>,
    pub rooms: Vec<Room>,
}

#[derive(Deserialize)]
pub struct Player {
    /// That server's own number for them, which is not their row.
    pub id: PlayerId,
    pub identity: Identity,
    pub away_for: Duration,
    pub visit: Option<Visit>,
}

#[derive(Deserialize)]
pub enum Identity {
    Registered(i64),
    Guest {
        name: Name,
        #[serde(with = "hex")]
        key_hash: [u8; 32],
        standings: Vec<(Preset, Standing)>,
    },
}

#[derive(Deserialize)]
pub struct Visit {
    pub room: Config,
    pub place: Option<SeatAndChips>,
}

#[derive(Deserialize)]
pub struct SeatAndChips {
    #[serde(flatten)]
    pub place: Place,
    /// Only in an unrated room.
    pub standing: Option<Standing>,
}

#[derive(Clone, Deserialize)]
pub struct Config {
    pub name: Name,
    pub settings: Settings,
}

#[derive(Clone, Deserialize)]
pub struct Settings {
    pub options: String,
    /// A bare SHA-256.
    pub password: Option<[u8; 32]>,
}

#[derive(Deserialize)]
pub struct Room {
    pub config: Config,
    pub state: State,
}

#[derive(Deserialize)]
pub struct State {
    pub ownership: Option<Ownership>,
    pub standings: Standings,
    pub paused: bool,
}

#[derive(Deserialize)]
pub struct Ownership {
    pub owner: Person,
    pub locked: bool,
    pub visitors: Vec<Person>,
    pub kicked: Vec<Person>,
}

#[derive(Deserialize)]
pub struct Person {
    pub id: Option<PlayerId>,
    pub row: Option<i64>,
    pub name: Option<Name>,
}

#[derive(Deserialize)]
pub struct Standings {
    pub played: u32,
    pub rows: Vec<Row>,
}

#[derive(Deserialize)]
pub struct Row {
    pub name: Name,
    pub tally: Tally,
}
