//! What is known of a player beyond any one table: their key, accounts and past rounds.

mod account;
mod kept_room;
mod key;
mod moderation;
mod password;
mod past_round;
mod row_id;
mod tally;

pub use account::{Account, Board, Placed, RANKED_AFTER, Ranked, Rankings, Skill};
pub use kept_room::{
    KeptRoom, MOST_KEPT_ROOMS, MOST_STANDINGS, ROOMS_AN_OWNER, Standings, StandingsRow,
};
pub use key::{Fingerprint, Key, KeyHash, MOST_PUBLIC_KEYS, MOST_SPARE_KEYS};
pub use moderation::{MOST_SANCTIONS, Moderation, Penalty, Sanction, Term};
pub use password::{Password, PasswordHash};
pub use past_round::{KEPT_ROUNDS, PastRound};
pub use row_id::RowId;
pub use tally::Tally;

pub use crate::engine::PastHand;
