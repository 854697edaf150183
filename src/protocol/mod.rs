//! Commands and messages, each defined once for the server and its clients. protocol.md is their
//! reference.

mod command;
mod error;
mod invite;

mod line;
mod message;
mod mode;
mod notice;
mod occupants;
mod operator;
mod refusal;
mod render;
mod replies;
mod settings;
mod standings;
mod text;

#[cfg(fuzzing)]
pub use command::invariants::check as check_parser;
pub use command::{
    Action, Chat, Claimant, Coach, Command, Join, OwnerCommand, RoomCommand, Verb, help, verbs,
};
pub use error::{Code, Error};
pub use invite::Invite;
pub use line::{BadLine, LONGEST_LINE, Received};
pub use message::{Departure, Farewell, Joined, Message, TableMessage};
pub use mode::Mode;
pub use notice::{Notice, NoticeCode};
pub use occupants::{Occupant, Occupants};
pub use operator::{
    ChatRow, Complaint, ConnectionRow, ContestOrder, Extension, Order, Report, SanctionRow, Target,
    for_how_long, network_of, network_text, overview as operators_help,
};
pub use refusal::Refusal;
pub use render::{render, retell};
pub use replies::{Entrance, Listing, OwnRoom, Retelling, ScoreRow, Scores, TopRow};
pub use settings::{RoomConfig, RoomOptions, Settings};
pub use standings::{Purse, Ranking, RankingRow};
pub use text::greeting;
