use std::fmt::Display;

use super::BadLine;
use crate::game::{BadName, OptionError, keywords};
use crate::table::Refusal;

keywords! {
    /// What a program can tell errors apart by.
    pub enum Code {
        UnknownCommand = "unknown_command",
        BadArgument = "bad_argument",
        BadLine = "bad_line",
        NotSeated = "not_seated",
        NotYourTurn = "not_your_turn",
        IllegalMove = "illegal_move",
        StaleTurn = "stale_turn",
        NameTaken = "name_taken",
        RoomFull = "room_full",
        NoSuchRoom = "no_such_room",
        RulesDiffer = "rules_differ",
        BadPassword = "bad_password",
        BadBet = "bad_bet",
        NoChips = "no_chips",
        BadKey = "bad_key",
        NotRegistered = "not_registered",
        NoHints = "no_hints",
        TooFast = "too_fast",
        ServerFull = "server_full",
        Unavailable = "unavailable",
    }
}

/// A refused command. The message says what to do instead.
#[derive(Clone, Debug, PartialEq, Eq)]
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
            OthersTurn(_) | Flipped(_) | NoRound(_) | NotDealtYet => Code::NotYourTurn,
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

impl From<BadLine> for Error {
    fn from(error: BadLine) -> Self {
        Self::new(Code::BadLine, error)
    }
}
