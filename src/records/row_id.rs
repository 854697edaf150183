use crate::engine::PlayerId;

/// A player's row in the database. It outlasts their name and key, and is never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RowId(pub i64);

impl From<RowId> for PlayerId {
    fn from(row: RowId) -> Self {
        Self::Person(row.0.cast_unsigned())
    }
}

impl RowId {
    /// Only a person has one.
    pub fn of(id: PlayerId) -> Option<Self> {
        let PlayerId::Person(number) = id else { return None };
        Some(Self(number.cast_signed()))
    }
}
