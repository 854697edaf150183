//! The words that follow a command's name.

use std::iter::Peekable;
use std::str::{FromStr, SplitWhitespace};

use super::slips::{HOW_TO_CHAT, may_hold_secret};
use super::{Action, Claimant, Command, Join, Verb};
use crate::engine::{Argument, CommandKind, Name, Order, Setting, TurnId};
use crate::protocol::{Code, Error, RoomOptions};
use crate::records::Password;

/// Finds what `HELP` is asked about, which takes the list of all commands.
type FindTopic = fn(&str) -> Result<Verb, Error>;

pub(super) struct Arguments<'a> {
    verb: Verb,
    form: &'static str,
    find_topic: FindTopic,
    words: Peekable<SplitWhitespace<'a>>,
}

impl<'a> Arguments<'a> {
    pub fn new(verb: Verb, form: &'static str, find_topic: FindTopic, text: &'a str) -> Self {
        Self { verb, form, find_topic, words: text.split_whitespace().peekable() }
    }

    pub fn finish(mut self) -> Result<(), Error> {
        match self.words.next() {
            None => Ok(()),
            Some(_) if may_hold_secret(self.verb.word()) => Err(self.usage()),

            Some(_) => Err(self.usage_or_chat()),
        }
    }

    /// The rest of the line, with single spaces.
    pub fn password(&mut self) -> Result<Password, Error> {
        let words: Vec<_> = self.rest().collect();
        (!words.is_empty()).then(|| Password::new(&words.join(" "))).ok_or_else(|| self.usage())
    }

    pub fn usage(&self) -> Error {
        let usage = format!("the form of that command is: {} {}", self.verb.capitals(), self.form);
        Error::new(Code::BadArgument, usage.trim_end())
    }

    /// Words to spare are often a sentence that happens to begin like a command.
    fn usage_or_chat(&self) -> Error {
        Error::new(Code::BadArgument, format!("{}. {HOW_TO_CHAT}", self.usage()))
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

    fn turn(&mut self) -> Result<Option<TurnId>, Error> {
        self.words.next().map(|word| word.parse().map(TurnId)).transpose().map_err(|_| {
            let action = self.verb.capitals();
            Error::new(Code::BadArgument, format!("type {action} by itself. {HOW_TO_CHAT}"))
        })
    }

    /// The rest of one of a game's commands.
    pub fn order(&mut self, kind: &CommandKind) -> Result<Action, Error> {
        let verb = self.verb;
        match *kind {
            CommandKind::Move => Ok(Action::Move(Order::plain(verb), self.turn()?)),
            // Its own game would have read it.
            CommandKind::SizedMove => {
                self.rest().for_each(drop);
                Ok(Action::Move(Order { verb, argument: Argument::Unclear }, None))
            }
            CommandKind::Request { read, asks_to_play, .. } => {
                let argument = read(&self.rest().collect::<Vec<_>>().join(" "));
                let order = Order { verb, argument: argument.ok_or_else(|| self.usage_or_chat())? };
                let is_ready = asks_to_play && order.argument != Argument::OFF;
                Ok(if is_ready { Action::Ready(order) } else { Action::Request(order) })
            }
        }
    }

    pub fn help_topic(&mut self) -> Result<Option<Verb>, Error> {
        self.words.next_if(|word| matches!(*word, "a" | "an" | "the"));
        self.words.next().map(self.find_topic).transpose()
    }

    pub fn join(&mut self) -> Result<Command, Error> {
        let (name, room) = (self.optional_name()?, self.optional_name()?);
        // Two capitalised words, as in `JOIN Mary Ann den`, are likelier a name than a name and a room.
        let is_full_name = [&name, &room].iter().all(|word| {
            word.as_ref().is_some_and(|word| word.as_str().starts_with(char::is_uppercase))
        });
        let advice = "A name is one word, as in Mary_Ann";
        let options = RoomOptions::parse(&mut self.words).map_err(|error| match is_full_name {
            true => Error::quoting(Code::BadArgument, format!("{error}. {advice}")),
            false => error.into(),
        })?;
        // Read as an option, a name such as `a=b` would get a puzzling answer.
        if name.is_none() && options != RoomOptions::default() {
            return Err(self.usage());
        }
        if options.password.as_deref() == Some("") {
            return Err(Error::new(Code::BadArgument, "password takes a word"));
        }
        Ok(Command::Join(Box::new(Join { name, room, options })))
    }

    pub fn resume(&mut self) -> Result<Command, Error> {
        let (key, mut claimant) = (self.required::<String>()?.parse().ok(), Claimant::default());
        while let Some(setting) = self.optional::<Setting>()? {
            match setting.key.as_str() {
                "tab" => claimant.tab = Some(setting.value.parse().map_err(|_| self.usage())?),
                "yield" => claimant.yields = setting.yes_or_no()?,
                _ => return Err(self.usage()),
            }
        }
        Ok(Command::Resume(key, claimant))
    }

    pub fn watch(&mut self) -> Result<Command, Error> {
        Ok(Command::Watch { room: self.name()?, password: self.only_password()? })
    }

    pub fn invite(&mut self) -> Result<Command, Error> {
        let with_qr = self.next_is("qr");
        self.only_password().map(|_| Command::Invite { with_qr })
    }

    pub fn changes(&mut self) -> Result<RoomOptions, Error> {
        let options = RoomOptions::parse(&mut self.words)?;
        let is_change = options.new.is_none() && options != RoomOptions::default();
        is_change.then_some(options).ok_or_else(|| self.usage())
    }

    fn only_password(&mut self) -> Result<Option<String>, Error> {
        let options = RoomOptions::parse(&mut self.words).map_err(|_| self.usage())?;
        if options.names_rules() || options.new.is_some() {
            return Err(self.usage());
        }
        Ok(options.password)
    }
}
