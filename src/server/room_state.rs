//! What a room knows besides its table's play. It is plain data, so that it can outlast the room.

use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::engine::{Name, PlayerId};
use crate::records::{RowId, Standings};

/// How many of those who have gone, and of those who were kicked, a room remembers.
const REMEMBERED: usize = 100;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RoomState {
    /// A public room has none.
    pub ownership: Option<Ownership>,
    pub standings: Standings,
    pub paused: bool,
}

/// Shared by those whose connections closed in a room. If the room then closes too, it leaves its
/// state here, for the first of them who comes back.
pub type Keepsake = Arc<Mutex<Option<RoomState>>>;

/// Someone who may come back under another name, or with another connection.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Person {
    pub id: Option<PlayerId>,
    pub row: Option<RowId>,
    pub name: Option<Name>,
    #[serde(skip)]
    pub connection: Option<u64>,
}

impl Person {
    /// A guest's name proves nothing, since anyone can take it.
    pub fn is(&self, other: &Self) -> bool {
        fn same<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
            one.is_some() && one == other
        }
        same(self.id, other.id)
            || same(self.row, other.row)
            || same(self.connection, other.connection)
    }

    pub fn is_called(&self, name: &Name) -> bool {
        self.name.as_ref() == Some(name)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ownership {
    pub owner: Person,
    /// The owner's connection closed, so they may well be back.
    pub owner_dropped: bool,
    /// Who has the owner's powers now: the owner, or someone who stands in.
    pub in_charge: Option<PlayerId>,
    pub locked: bool,
    pub kept: bool,
    /// Oldest first.
    pub visitors: Vec<Person>,
    pub kicked: Vec<Person>,
}

impl Ownership {
    pub fn of(owner: Person) -> Self {
        Self { in_charge: owner.id, owner, ..Self::default() }
    }

    pub fn has_kicked(&self, person: &Person) -> bool {
        let by_name =
            |kicked: &Person| person.name.as_ref().is_some_and(|own| kicked.is_called(own));
        !self.owner.is(person)
            && self.kicked.iter().any(|kicked| kicked.is(person) || by_name(kicked))
    }

    pub fn knows(&self, person: &Person) -> bool {
        self.visitors.iter().chain([&self.owner]).any(|known| known.is(person))
    }
}

/// Puts `person` last on a list of [`Ownership`]'s.
pub fn remember(list: &mut Vec<Person>, person: Person) {
    list.retain(|known| known.id != person.id);
    if list.len() == REMEMBERED {
        list.remove(0);
    }
    list.push(person);
}
