//! A line of text, read as a command.

mod chat;
mod verb;

#[cfg(any(test, fuzzing))]
pub mod invariants;
#[cfg(test)]
mod tests;

use std::str::FromStr;

pub use chat::Chat;
pub use verb::Verb;

use super::{Code, Error, Mode};
use crate::game::{Chips, Move, Name};
use crate::games::Preset;
use crate::records::{Board, KEPT_ROUNDS, Key};
use crate::table::{Action, TurnId, Wish};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Join(Box<Join>),
    Watch {
        room: Name,
        password: Option<String>,
    },
    /// For the room that the connection is in.
    Room(Request),
    Leave,
    Quit,
    /// `None` is a word that cannot be a key, which is refused like any wrong one.
    Resume(Option<Key>),
    Register,
    Rooms,
    Top(Option<Board>, Option<Preset>),
    History(u32),
    Ignore(Name, bool),
    Coach(bool),
    Mode(Mode),
    Help(Option<Verb>),
    Ping,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Act(Action),
    Answer(bool),
    Say(Chat),
    Look,
    Score,
    Rules,
    Hint,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Join {
    pub name: Option<Name>,
    pub room: Option<Name>,
    pub wish: Wish,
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
        let (verb, rest) = if is_amount { (Verb::Bet, line) } else { (Verb::read(first)?, rest) };

        let mut arguments = Arguments { verb, words: rest.split_whitespace().peekable() };
        let command = arguments.command()?;
        match arguments.words.next() {
            None => Ok((verb, command)),
            Some(_) => Err(arguments.usage()),
        }
    }
}

struct Arguments<'a> {
    verb: Verb,
    words: std::iter::Peekable<std::str::SplitWhitespace<'a>>,
}

impl Arguments<'_> {
    fn command(&mut self) -> Result<Command, Error> {
        let act = |action| Command::Room(Request::Act(action));
        Ok(match self.verb {
            Verb::Join => Command::Join(Box::new(self.join()?)),
            Verb::Watch => self.watch()?,
            Verb::Hit => self.play(Move::Hit)?,
            Verb::Stand => self.play(Move::Stand)?,
            Verb::Double => self.play(Move::Double)?,
            Verb::Split => self.play(Move::Split)?,
            Verb::Surrender => self.play(Move::Surrender)?,
            Verb::Insure => self.play(Move::Insure)?,
            Verb::Decline => self.play(Move::Decline)?,
            Verb::Flip => self.play(Move::Flip)?,
            Verb::Auto => act(Action::Auto),
            Verb::Again => act(Action::Again),
            Verb::Bet => act(Action::Bet(self.words.next().and_then(whole_chips))),
            Verb::Deal => act(Action::Deal),
            Verb::Rebuy => act(Action::Rebuy),
            Verb::Cut => {
                let word = self.words.next().unwrap_or_default();
                act(Action::Cut(
                    word.parse().map_err(|error| Error::new(Code::BadArgument, error))?,
                ))
            }
            Verb::Bot => act(if self.switch()?.unwrap_or(true) {
                Action::SeatHouse
            } else {
                Action::DismissHouse
            }),
            Verb::Yes => Command::Room(Request::Answer(true)),
            Verb::No => Command::Room(Request::Answer(false)),
            Verb::Say => {
                Command::Room(Request::Say(Chat::new(&mut self.words).ok_or_else(|| self.usage())?))
            }
            Verb::Look => Command::Room(Request::Look),
            Verb::Score => Command::Room(Request::Score),
            Verb::Rules => Command::Room(Request::Rules),
            Verb::Hint => Command::Room(Request::Hint),
            Verb::Leave => Command::Leave,
            Verb::Quit => Command::Quit,
            Verb::Resume => {
                Command::Resume(self.words.next().ok_or_else(|| self.usage())?.parse().ok())
            }
            Verb::Register => Command::Register,
            Verb::Rooms => Command::Rooms,
            Verb::Top => Command::Top(self.next_if_parses(), self.optional()?),
            Verb::History => {
                let count = self.optional()?.unwrap_or(10);
                Command::History(
                    Some(count.min(KEPT_ROUNDS)).filter(|&n| n > 0).ok_or_else(|| self.usage())?,
                )
            }
            Verb::Ignore => Command::Ignore(
                self.name()?.ok_or_else(|| self.usage())?,
                self.switch()?.unwrap_or(true),
            ),
            Verb::Coach => Command::Coach(self.switch()?.ok_or_else(|| self.usage())?),
            Verb::Mode => Command::Mode(self.optional()?.ok_or_else(|| self.usage())?),
            Verb::Help => {
                Command::Help(self.words.next().map(Verb::read).transpose().map_err(as_argument)?)
            }
            Verb::Ping => Command::Ping,
        })
    }

    fn usage(&self) -> Error {
        Error::new(
            Code::BadArgument,
            format_args!("the form of that command is: {}", self.verb.usage()),
        )
    }

    fn optional<T: FromStr>(&mut self) -> Result<Option<T>, Error> {
        self.words.next().map(str::parse).transpose().map_err(|_| self.usage())
    }

    fn next_if_parses<T: FromStr>(&mut self) -> Option<T> {
        self.words.next_if(|word| word.parse::<T>().is_ok())?.parse().ok()
    }

    fn switch(&mut self) -> Result<Option<bool>, Error> {
        match self.words.next().map(str::to_ascii_lowercase).as_deref() {
            None => Ok(None),
            Some("on") => Ok(Some(true)),
            Some("off") => Ok(Some(false)),
            Some(_) => Err(self.usage()),
        }
    }

    /// The next word as a name, unless the options have begun.
    fn name(&mut self) -> Result<Option<Name>, Error> {
        Ok(self.words.next_if(|word| !word.contains('=')).map(str::parse).transpose()?)
    }

    fn play(&mut self, action: Move) -> Result<Command, Error> {
        let turn = self.optional().map_err(|error| Error {
            message: format!(
                "type {} by itself, or with a turn's id",
                action.word().to_uppercase()
            ),
            ..error
        })?;
        Ok(Command::Room(Request::Act(Action::Move(action, turn.map(TurnId)))))
    }

    fn join(&mut self) -> Result<Join, Error> {
        let (name, room) = (self.name()?, self.name()?);
        let wish = Wish::parse(&mut self.words)?;
        // Read as an option, a name such as `a=b` would get a puzzling answer.
        if name.is_none() && !wish.settings.is_empty() {
            return Err(self.usage());
        }
        Ok(Join { name, room, wish })
    }

    fn watch(&mut self) -> Result<Command, Error> {
        let room = self.name()?.ok_or_else(|| self.usage())?;
        let wish = Wish::parse(&mut self.words).map_err(|_| self.usage())?;
        if wish.game.is_some() || wish.settings.iter().any(|setting| setting.key != "password") {
            return Err(self.usage());
        }
        Ok(Command::Watch { room, password: wish.password().map(str::to_owned) })
    }
}

fn as_argument(error: Error) -> Error {
    Error { code: Code::BadArgument, ..error }
}

/// `25`, and also `$25` as people type it, and `25.0` as many programs print it.
fn whole_chips(word: &str) -> Option<Chips> {
    let word = word.strip_prefix('$').unwrap_or(word);
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    fraction.bytes().all(|digit| digit == b'0').then(|| whole.parse().ok().map(Chips::whole))?
}
