//! The words that follow a command's name.

use std::iter::Peekable;
use std::str::{FromStr, SplitWhitespace};

use super::lookup::Known;
use super::{Command, Join, Verb};
use crate::game::{Chips, Name, TurnId};
use crate::protocol::{Code, Error, RoomOptions};

pub(super) struct Arguments<'a> {
    command: Known,
    words: Peekable<SplitWhitespace<'a>>,
}

impl<'a> Arguments<'a> {
    pub fn new(command: Known, text: &'a str) -> Self {
        Self { command, words: text.split_whitespace().peekable() }
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.words.next().map_or(Ok(()), |_| Err(self.usage()))
    }

    pub fn usage(&self) -> Error {
        let (form, _) = self.command.help();
        Error::new(Code::BadArgument, format_args!("the form of that command is: {form}"))
    }

    pub fn rest(&mut self) -> impl Iterator<Item = &'a str> {
        &mut self.words
    }

    pub fn optional<T: FromStr>(&mut self) -> Result<Option<T>, Error> {
        self.words.next().map(str::parse).transpose().map_err(|_| self.usage())
    }

    pub fn required<T: FromStr>(&mut self) -> Result<T, Error> {
        self.optional()?.ok_or_else(|| self.usage())
    }

    pub fn next_if_parses<T: FromStr>(&mut self) -> Option<T> {
        self.words.next_if(|word| word.parse::<T>().is_ok())?.parse().ok()
    }

    pub fn next_is(&mut self, wanted: &str) -> bool {
        self.words.next_if(|word| word.eq_ignore_ascii_case(wanted)).is_some()
    }

    pub fn switch(&mut self) -> Result<Option<bool>, Error> {
        match self.words.next().map(str::to_ascii_lowercase).as_deref() {
            None => Ok(None),
            Some("on") => Ok(Some(true)),
            Some("off") => Ok(Some(false)),
            Some(_) => Err(self.usage()),
        }
    }

    pub fn on_unless_off(&mut self) -> Result<bool, Error> {
        Ok(self.switch()?.unwrap_or(true))
    }

    /// The next word as a name, unless the options have begun.
    fn optional_name(&mut self) -> Result<Option<Name>, Error> {
        Ok(self.words.next_if(|word| !word.contains('=')).map(str::parse).transpose()?)
    }

    pub fn name(&mut self) -> Result<Name, Error> {
        self.optional_name()?.ok_or_else(|| self.usage())
    }

    pub fn turn(&mut self) -> Result<Option<TurnId>, Error> {
        self.words.next().map(|word| word.parse().map(TurnId)).transpose().map_err(|_| {
            let action = self.command.verb().capitals();
            Error::new(Code::BadArgument, format!("type {action} by itself, or with a turn's id"))
        })
    }

    /// `25`, and also `$25` as people type it, and `25.0` as many programs print it.
    pub fn amount(&mut self) -> Option<Chips> {
        let word = self.words.next()?;
        let word = word.strip_prefix('$').unwrap_or(word);
        let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
        fraction.bytes().all(|digit| digit == b'0').then(|| whole.parse().ok().map(Chips::whole))?
    }

    pub fn help_topic(&mut self) -> Result<Option<Verb>, Error> {
        let topic = self.words.next().map(|word| Known::find(word).map(Known::verb));
        topic.transpose().map_err(|error| Error { code: Code::BadArgument, ..error })
    }

    pub fn join(&mut self) -> Result<Command, Error> {
        let (name, room) = (self.optional_name()?, self.optional_name()?);
        let options = RoomOptions::parse(&mut self.words)?;
        // Read as an option, a name such as `a=b` would get a puzzling answer.
        if name.is_none() && !options.settings.is_empty() {
            return Err(self.usage());
        }
        Ok(Command::Join(Box::new(Join { name, room, options })))
    }

    pub fn watch(&mut self) -> Result<Command, Error> {
        Ok(Command::Watch { room: self.name()?, password: self.only_password()? })
    }

    pub fn invite(&mut self) -> Result<Command, Error> {
        let with_qr = self.words.next_if(|word| word.eq_ignore_ascii_case("qr")).is_some();
        Ok(Command::Invite { with_qr, password: self.only_password()? })
    }

    fn only_password(&mut self) -> Result<Option<String>, Error> {
        let options = RoomOptions::parse(&mut self.words).map_err(|_| self.usage())?;
        if options.game.is_some() || options.settings.iter().any(|s| s.key != "password") {
            return Err(self.usage());
        }
        Ok(options.password().map(str::to_owned))
    }
}
