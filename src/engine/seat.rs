use derive_more::Display;
use serde::{Deserialize, Serialize};

/// A place at a table, numbered from 1 in the order of play.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display,
)]
pub struct Seat(u8);

impl Seat {
    pub const FIRST: Self = Self(1);
    /// The most seats that a table can have.
    pub const MOST: u8 = 9;

    pub fn number(self) -> u8 {
        self.0
    }

    /// The seats of a table that has `count` of them.
    pub fn all(count: u8) -> impl Iterator<Item = Self> + Clone {
        (1..=count.min(Self::MOST)).map(Self)
    }
}
