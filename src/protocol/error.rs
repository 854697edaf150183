use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::game::{BadName, OptionError};

/// What a program can tell errors apart by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    UnknownCommand,
    BadArgument,
    BadLine,
    NotSeated,
    NotYourTurn,
    IllegalMove,
    StaleTurn,
    NameTaken,
    RoomFull,
    NoSuchRoom,
    RulesDiffer,
    BadPassword,
    BadBet,
    NoChips,
    BadKey,
    NotRegistered,
    NotAllowed,
    NoHints,
    ContestClosed,
    TooFast,
    ServerFull,
    Unavailable,
    #[serde(other)]
    Unknown,
}

/// A refused command. The message says what to do instead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub code: Code,
    pub message: String,
}

impl Error {
    pub fn new(code: Code, message: impl Display) -> Self {
        Self { code, message: message.to_string() }
    }

    /// For a message that quotes the client: only printable ASCII goes back to their terminal.
    pub(super) fn quoting(code: Code, message: impl Display) -> Self {
        Self { code, message: message.to_string().replace(|c| !matches!(c, ' '..='~'), "?") }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        use Refusal::*;
        let code = match refusal {
            NotSeated(_) => Code::NotSeated,
            RoomFull(_) | NoSeatForHouse => Code::RoomFull,
            OthersTurn(_) | AlreadyMoved(..) | NoRound(_) | NotDealtYet => Code::NotYourTurn,
            StaleTurn => Code::StaleTurn,
            BadBet { .. } => Code::BadBet,
            CannotAfford { .. } | TooFewChips(_) | Broke => Code::NoChips,
            IllegalMove { .. }
            | StillPlaying
            | NoQuestion(_)
            | NoAuto
            | NoBetting
            | NoRebuy(_)
            | NoHousePlayer => Code::IllegalMove,
        };
        Self::new(code, refusal)
    }
}

impl From<OptionError> for Error {
    fn from(error: OptionError) -> Self {
        Self::quoting(Code::BadArgument, error)
    }
}

impl From<BadName> for Error {
    fn from(error: BadName) -> Self {
        Self::new(Code::BadArgument, error)
    }
}
