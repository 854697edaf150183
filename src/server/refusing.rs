//! The usual ways to refuse a command.

use std::fmt::Display;

use crate::protocol::{Code, Error};
use crate::store::Failed;

pub fn require(holds: bool, code: Code, otherwise: impl Display) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::new(code, otherwise)) }
}

pub fn not_allowed(why: impl Display) -> Error {
    Error::new(Code::NotAllowed, why)
}

pub fn bad_argument(why: impl Display) -> Error {
    Error::new(Code::BadArgument, why)
}

impl From<Failed> for Error {
    fn from(failed: Failed) -> Self {
        Self::new(Code::Unavailable, failed)
    }
}
