//! How what is costly or scarce is shared among clients, so that none can take it from the rest.

mod boards;
mod making_way;
mod ranking;
mod turns;

pub use boards::Boards;
pub use making_way::oldest_of_greediest;
pub use ranking::SharedRanking;
pub use turns::{Turn, Turns};
