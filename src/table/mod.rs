mod name;
mod standing;

pub use name::{BadName, Name};
pub use standing::Standing;
