//! A class contest as plain data: its terms, the class list, the entrants and how they stand.

mod alias;
mod attempt;
mod class_list;
mod entrant;
mod grade;
mod identity;
mod leaders;
mod league;
mod margin;
mod matching;
mod opening;
mod placing;
mod player_name;
mod standings;
mod student;
mod terms;
mod time;

pub use alias::Aliases;
pub use attempt::{AttemptKind, MOST_ATTEMPTS, Mark, Score, cost_decimals};
pub use class_list::{ClassList, distinct_headings};
pub use entrant::{Entrant, KeySeed};
pub use grade::Scale;
pub use identity::Trace;
pub use leaders::{Activity, Leader, Leaderboard, LeagueView, Stage};
pub use league::{Competitor, League, MOST_BOTS, Match};
pub use margin::{Margin, Winnings};
pub use matching::match_entrants;
pub use opening::{Opening, Results, Unchangeable};
pub use placing::{Meeting, Placing};
pub use player_name::PlayerNames;
pub use standings::{Figures, Line, Standings, Status};
pub use student::{Columns, Delimiter, MAX_ENTRANTS, Student};
pub use terms::{Counts, Terms};
pub use time::{local_zone, parse_time};
