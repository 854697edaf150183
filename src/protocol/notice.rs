use serde::{Deserialize, Serialize};

use crate::engine::PlayerId;

/// A sentence for people, with a code that programs can tell it by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    pub code: NoticeCode,
    pub message: String,
    /// What text mode says instead to the player whom it is about.
    #[serde(skip)]
    pub to_subject: Option<(PlayerId, &'static str)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoticeCode {
    Opened,
    Unrated,
    NotRandom,
    Waiting,
    NextRound,
    SittingOut,
    Clock,
    Auto,
    SeatLost,
    Timeout,
    Void,
    Unconfirmed,
    Shutdown,
    RoomFailed,
    Tip,
    Contest,
    Summary,
    Idle,
    Owner,
    Locked,
    Unlocked,
    Paused,
    Unpaused,
    Kept,
    Kicked,
    Announcement,
    Operator,
    Renamed,
    Closing,
    Rules,
    Reset,
    Merged,
    Stack,
    #[serde(other)]
    Unknown,
}
