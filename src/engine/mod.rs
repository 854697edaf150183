//! What any game is: [`Game`], the roles around it, and the seats, chips and names that they use.

mod advice;
mod chips;
mod events;
pub mod evidence;
mod format;
mod game;
mod host;
mod name;
mod options;
mod order;
pub mod page;
pub mod picture;
mod player;
mod review;
mod roles;
mod round;
mod seat;
mod shoes;
pub mod simulation;
mod standing;
mod study;
mod view;
mod word;

pub use advice::Advice;
pub use chips::{Chips, Net};
pub use events::{MatchRound, Moved, Reveal, RoundStart, Settled, Shuffle, Turn};
pub use format::{Economy, Entry, Format, Phrases, Summary};
pub use game::{Game, Options};
pub use host::{Audience, Host, Said, Source};
pub use name::{BadName, LookAlikes, Name};
pub(crate) use options::keywords;
pub use options::{OptionError, OptionValue, Seconds, Setting};
pub use order::{
    Argument, Asker, CommandKind, CommandSpec, Forbidden, Ground, Invitation, Order, Readiness,
};
pub use player::{HandRef, Lineup, PlayerId, TurnId, Who};
pub use review::{Mistake, Review};
pub use roles::{Adviser, Auditor, HousePlayer, Narrator, Notebook};
pub use round::{Dealer, Entrant, Outcome, PastHand, Prompt, RoundResult, Start};
pub use seat::Seat;
pub use shoes::Shoes;
pub use standing::Standing;
pub use study::{Problem, Question, Study};
pub use view::{Proof, Score, SeatView, TableView};
pub use word::{Lesson, MoveName, Reason, Word};
