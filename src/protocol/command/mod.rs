//! A line of text, read as a command.

mod arguments;
mod chat;
pub mod help;
mod lookup;
pub mod verbs;

#[cfg(any(test, fuzzing))]
pub mod invariants;
#[cfg(test)]
mod tests;

use arguments::Arguments;
pub use chat::Chat;
use lookup::Known;

use super::{Code, Error, Mode, RoomOptions};
use crate::cards::Cut;
use crate::game::{Chips, MoveName, Name, TurnId, Word};
use crate::games::Preset;
use crate::records::{Board, Key, Password};

/// A command's full name.
pub type Verb = Word;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// For the room that the connection is in.
    Room(RoomCommand),
    Join(Box<Join>),
    Watch {
        room: Name,
        password: Option<String>,
    },
    Leave,
    Quit,
    /// `None` is a word that cannot be a key, which is refused like any wrong one.
    Resume(Option<Key>),
    /// `None` is a word that cannot be a name.
    Login(Option<Name>, Password),
    Register,
    Password(Password),
    Key {
        spare: bool,
    },
    Unregister(Option<Name>),
    Link(bool),
    Rooms,
    Invite {
        with_qr: bool,
        password: Option<String>,
    },
    Top(Option<Board>, Option<Preset>),
    /// `TOP contest`.
    Leaderboard,
    Attempt,
    History(u32),
    Ignore(Name, bool),
    Coach(bool),
    Review,
    Mode(Mode),
    Help(Option<Verb>),
    Ping,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// A move, and the turn that it is meant for, if the player named one.
    Move(MoveName, Option<TurnId>),
    Auto,
    AutoOff,
    SitOut,
    Again,
    /// `None` is an amount that is not a whole number of chips.
    Bet(Option<Chips>),
    Deal,
    Rebuy,
    Cut(Cut),
    SeatHouse,
    DismissHouse,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RoomCommand {
    Play(Action),
    Answer(bool),
    Say(Chat),
    Look,
    Score,
    Rules,
    Hint,
    Who,
    Standings,
    Manage(Verb, OwnerCommand),
}

/// What only a room's owner may do. `false` undoes it.
#[derive(Clone, Debug, PartialEq)]
pub enum OwnerCommand {
    Kick(Name, bool),
    Lock(bool),
    Pause(bool),
    HandOver(Name),
    Keep(bool),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Join {
    pub name: Option<Name>,
    pub room: Option<Name>,
    pub options: RoomOptions,
}

impl Command {
    /// Reads a line that is not blank.
    pub fn parse(line: &str) -> Result<(Verb, Self), Error> {
        let line = line.trim();
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if Key::is_shown_as(first) {
            let advice = "that looks like a key. Type RESUME, a space, and then the key";
            return Err(Error::new(Code::UnknownCommand, advice));
        }
        let is_amount =
            first.trim_start_matches(['-', '+', '$']).starts_with(|c: char| c.is_ascii_digit());
        let (first, rest) = if is_amount { (verbs::BET.word(), line) } else { (first, rest) };

        let known = Known::find(first)?;
        let mut words = Arguments::new(known, rest);
        let command = match known {
            Known::Move(spec) => {
                Self::Room(RoomCommand::Play(Action::Move(spec.name, words.turn()?)))
            }
            Known::Command(spec) => (spec.read)(&mut words)?,
        };
        words.finish().map(|()| (known.verb(), command))
    }
}
