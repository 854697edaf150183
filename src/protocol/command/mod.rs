//! A line of text, read as a command.

mod arguments;
mod chat;
mod guess;
pub mod help;
mod lookup;
mod phrases;
mod slips;

mod typed;
pub mod verbs;

#[cfg(any(test, fuzzing))]
pub mod invariants;
#[cfg(test)]
mod tests;

pub use chat::Chat;

use super::{Error, Mode, Order, RoomOptions};
use crate::cards::Cut;
use crate::classroom::AttemptKind;
use crate::engine::{self, Chips, Name, Question, TurnId, Word};
use crate::games::{Event, Preset};
use crate::records::{Board, Key, Password, PasswordHash};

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
    Resume(Option<Key>, Claimant),
    /// `None` is a word that cannot be a name.
    Login(Option<Name>, Password),
    Register,
    Password(Password),
    Key {
        spare: bool,
    },
    Unregister(Option<Name>),
    Link(bool),
    /// With a name, only whether that room can be entered.
    Rooms(Option<Name>),
    Invite {
        with_qr: bool,
    },
    Top(Option<Board>, Option<Preset>),
    /// `TOP contest`.
    Leaderboard,
    Attempt(AttemptKind),
    History(u32),
    Ignore(Name, bool),
    Report(Name, Option<Chat>),
    Coach(Coach),
    /// With the kind of hand, as the game's option `drill` has it.
    Drill(Word),
    Review,
    Mode(Mode),
    Help(Option<Verb>),
    Ping,
    /// Bad arguments are refused only once the sender is known to be an operator.
    Operator(Box<Result<Order, Error>>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// A move, and the turn that it is meant for, if the player named one.
    Move(engine::Order, Option<TurnId>),
    /// Asks to be in the next round, as `AGAIN` does, or with a stake.
    Ready(engine::Order),
    /// Any other command of a game's.
    Request(engine::Order),
    SitOut,
    Deal,
    Rebuy,
    Cut(Cut),
    SeatHouse,
    DismissHouse,
}

impl Action {
    pub const AGAIN: Self = Self::Ready(engine::Order::AGAIN);
}

#[derive(Clone, Debug, PartialEq)]
pub enum RoomCommand {
    Play(Action),
    Answer(bool),
    Say(Chat),
    Look,
    Score,
    Rules,
    Ask(Question),
    /// What the connection makes of a question, or of a move that is coached: the advice, which is
    /// too slow for a room to work out, and then that move.
    Advised(Box<(Event, Option<RoomCommand>)>),
    Who,
    /// With `true`, all that the room has seen.
    Standings(bool),
    Recap(Option<u64>),
    Manage(Verb, OwnerCommand),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coach {
    #[default]
    Off,
    On,
    /// It judges by the cards that are really left.
    Count,
}

/// What only a room's owner may do. `false` undoes it.
#[derive(Clone, Debug, PartialEq)]
pub enum OwnerCommand {
    Kick(Name, bool),
    Lock(bool),
    Pause(bool),
    HandOver(Name),
    Keep(bool),
    /// The connection adds the hash of any new password, which is too slow for a room to make.
    Set(Box<RoomOptions>, Option<PasswordHash>),
    Reset,
    /// From the first, who is absent, to the second.
    Merge(Name, Name),
    Stack(Name, Chips),
}

/// For a client that reconnects by itself, and must not take its player from another device.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Claimant {
    /// What it calls itself.
    pub tab: Option<Word>,
    /// It gives way to a connection that calls itself anything else.
    pub yields: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Join {
    pub name: Option<Name>,
    pub room: Option<Name>,
    pub options: RoomOptions,
}
