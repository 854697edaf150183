use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::engine::{BadName, Ground, OptionError};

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
    RoomExists,
    RulesDiffer,
    BadPassword,
    BadBet,
    NoChips,
    BadKey,
    Replaced,
    NotRegistered,
    NoHints,
    ContestClosed,
    TooFast,
    ServerFull,
    Unavailable,
    NotAllowed,
    Locked,
    Banned,
    Muted,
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
            StaleTurn | LateAnswer => Code::StaleTurn,
            Game(Ground::BadBet, _) => Code::BadBet,
            Game(Ground::NoHints, _) => Code::NoHints,
            TooLate(_) => Code::NotAllowed,
            CannotAfford { .. } | Game(Ground::NoChips, _) => Code::NoChips,
            IllegalMove { .. }
            | StillPlaying
            | NoQuestion(_)
            | NotYesOrNo(_)
            | Game(Ground::IllegalMove, _)
            | NoBetting
            | FullStack(_)
            | NoRebuy(_)
            | NoMoreRebuys
            | NoHousePlayer => Code::IllegalMove,
        };
        Self::new(code, refusal)
    }
}

impl From<OptionError> for Error {
    fn from(error: OptionError) -> Self {
        match error {
            // The word may be a password that was meant for the room.
            OptionError::UnknownGame { games, .. } => {
                let advice = format!("The games are {games}. For a password, type password=WORD");
                Self::new(Code::BadArgument, format!("that is not a game. {advice}"))
            }
            other => Self::quoting(Code::BadArgument, other),
        }
    }
}

impl From<BadName> for Error {
    fn from(error: BadName) -> Self {
        Self::new(Code::BadArgument, error)
    }
}
