use serde::{Deserialize, Serialize};

/// A registered player's row in the database. It outlasts their name and key, and is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RowId(pub i64);
