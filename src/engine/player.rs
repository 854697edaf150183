//! Players, as events name them.

use serde::{Deserialize, Serialize};

use super::{Name, Seat};

/// Tells players apart, even two who had the same name one after the other.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum PlayerId {
    Person(u64),
    House(Seat),
    /// A watcher who has no name, by the number of their connection.
    Nameless(u64),
    /// Ids stay on the server, so this is everyone in a message that was read from the wire.
    #[default]
    Unknown,
}

/// Counts the prompts in a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnId(pub u64);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Who {
    #[serde(skip)]
    pub id: PlayerId,
    #[serde(rename = "player")]
    pub name: Name,
    pub seat: Seat,
}

impl Who {
    pub fn is_house(&self) -> bool {
        matches!(self.id, PlayerId::House(_))
    }

    /// The hand of a player who has only one.
    pub fn only_hand(&self) -> HandRef {
        HandRef { who: self.clone(), number: 1, of: 1 }
    }
}

/// One of a player's hands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandRef {
    #[serde(flatten)]
    pub who: Who,
    /// Counted from 1.
    #[serde(rename = "hand")]
    pub number: u8,
    /// How many hands the player has.
    #[serde(skip)]
    pub of: u8,
}

/// The players who were dealt into a round, in seat order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lineup(pub Vec<Who>);

impl Lineup {
    pub fn at(&self, seat: Seat) -> &Who {
        self.0.iter().find(|who| who.seat == seat).expect("a round names only seats that it dealt")
    }
}
