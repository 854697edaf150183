//! A class contest as plain data: its terms, the class list, and the entrants made from it.

mod class_list;
mod entrant;
mod leaders;
mod matching;
mod player_name;
mod terms;

pub use class_list::ClassList;
pub use entrant::{Entrant, MAX_ENTRANTS, RESULT_COLUMNS, Score, Student, cost_decimals};
pub use leaders::{Leader, Leaderboard, Leaders, Mark};
pub use matching::match_entrants;
pub use player_name::PlayerNames;
pub use terms::{Opening, Terms};
