//! What a client's bytes come to, before they are read as a command.

use super::{Code, Error};

/// In bytes, without the line ending.
pub const LONGEST_LINE: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Received {
    /// Never blank, and free of ASCII control characters.
    Line(String),
    Bad(BadLine),
    /// Ctrl-D.
    Quit,
    /// The first line of a web request.
    WebRequest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLine {
    #[error("that line is over {LONGEST_LINE} bytes, so it was not run. Send a shorter one")]
    TooLong,
    #[error("that line is not valid UTF-8, so it was not run. Type it again, and send UTF-8")]
    NotUtf8,
    #[error("that line has NUL bytes, as UTF-16 does, so it was not run. Please send UTF-8")]
    Utf16,
    #[error("the last line had no line ending, so it was not run. End each command with a newline")]
    Unfinished,
    #[error("that message has a line break, so it was not run. Send one command in each")]
    SeveralLines,
    #[error("that message is binary, so it was not run. Send commands as text")]
    Binary,
}

impl From<BadLine> for Error {
    fn from(fault: BadLine) -> Self {
        Self::new(Code::BadLine, fault)
    }
}
