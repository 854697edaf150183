//! What a game is given to check a transcript: the rounds that the reader saw, and their shoes.

mod dealer;
mod fault;
mod label;
mod recording;
mod shoe;

pub use dealer::Replay;
pub use fault::{Fault, codes};
pub use label::Label;
pub use recording::{Line, RawLine, Recording, Renaming, Sequel};
pub use shoe::{Revealed, Shoe, Shoes, dealing_order};
