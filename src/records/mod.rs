//! What is remembered of players and rooms, as plain data.

mod account;
mod charter;
mod key;
mod member;
mod moderation;
mod moment;
mod password;
mod past_round;
mod recap;
mod room;
mod row_id;
mod tally;
mod whereabouts;

pub use account::{Account, Board, Placed, RANKED_AFTER, Ranked, Rankings, Skill};
pub use charter::{Charter, Lock, MOST_KEPT_ROOMS, Progress, ROOM_LIFE, ROOMS_AN_OWNER, RoomKey};
pub use key::{Fingerprint, Key, KeyHash, MOST_PUBLIC_KEYS, MOST_SPARE_KEYS};
pub use member::{Agreed, Authority, ConnectionMark, Latest, Member, Place, Run};
pub use moderation::{MOST_SANCTIONS, Moderation, Penalty, Sanction, Term};
pub use moment::Moment;
pub use password::{Password, PasswordHash, RoomPassword};
pub use past_round::{KEPT_ROUNDS, PastRound};
pub use recap::{KEPT_RECAPS, Passage, Recap};
pub use room::{RoomChange, RoomRecord};
pub use row_id::RowId;
pub use tally::Tally;
pub use whereabouts::{AWAY_TIME, RoomAddress, Whereabouts};

pub use crate::engine::PastHand;
