//! Each operator's command: its form, its help, and how it is read.

use std::fmt;
use std::time::Duration;

use derive_more::Display;
use ipnet::IpNet;

use super::contest::{ContestOrder, Extension};
use super::words::{network, network_text, roughly, term};
use crate::engine::{Name, Word};
use crate::protocol::{Chat, Code, Error};

/// A time of `None` is for good.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Op(Name, bool),
    WhoAll,
    Mute(Name, Option<Duration>),
    Unmute(Name),
    Ban(Target, Option<Duration>),
    Unban(Target),
    Bans,
    Reports,
    Chatlog(Name),
    Announce(Chat),
    Motd(Option<Chat>),
    Close(Name),
    ResetKey(Name),
    Rename(Name, Name),
    Delete(Name),
    Contest(ContestOrder),
    /// An owner's command, given from outside the room.
    Kick(Name),
    Help(Form),
}

#[derive(Clone, Debug, PartialEq, Display)]
pub enum Target {
    Player(Name),
    #[display("{}", network_text(*_0))]
    Network(IpNet),
}

/// A command's name, the form of its arguments, and what it does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Form(&'static str, &'static str, &'static str);

impl Form {
    fn find(word: &str) -> Option<Self> {
        FORMS.iter().find(|Self(verb, ..)| verb.eq_ignore_ascii_case(word)).copied()
    }

    fn usage(self) -> String {
        format!("{} {}", self.0, self.1).trim_end().to_owned()
    }

    pub fn help(self) -> String {
        format!("{}\n{}", self.usage(), self.2)
    }
}

const FORMS: [Form; 17] = [
    Form("WHO", "ALL", "Lists every connection, with its room and address."),
    Form("REPORTS", "", "Lists whom players have reported, and why."),
    Form("CHATLOG", "room", "Shows an open room's latest chat."),
    Form("MUTE", "name [TIME]", "Refuses their chat."),
    Form("UNMUTE", "name", "Lets them chat again."),
    Form("BAN", "name|ADDR[/BITS] [TIME]", "Disconnects and keeps out."),
    Form("UNBAN", "name|ADDR[/BITS]", "Lifts that ban."),
    Form("BANS", "", "Lists the bans and mutes."),
    Form("ANNOUNCE", "text", "Tells everyone who is connected."),
    Form("MOTD", "[text]", "Sets a line in the greeting, or removes it."),
    Form("CLOSE", "room", "Empties it after the round in play."),
    Form("RESETKEY", "name", "Gives a new key, and ends their other ways in."),
    Form("RENAME", "old new", "Changes a name. Chips and key stay."),
    Form("DELETE", "name", "Deletes all that is stored of a player."),
    Form("EXTEND", "name TIME|OFF|FINAL", "Gives a student longer, or a final back."),
    Form("LEAGUE", "[CANCEL]", "Starts the league, or goes on with it."),
    Form("OP", "name [OFF]", "Makes an operator. Only from cardroom admin."),
];

/// What `HELP` adds for an operator.
pub fn overview() -> String {
    let rows = FORMS.map(|form| format!("{:29}{}", form.usage(), form.2));
    format!(
        "For operators (TIME is as in 30m or 7d; without it, for good):\n{}\n\
         You also have an owner's powers in every room, and can KICK from outside it.",
        rows.join("\n")
    )
}

/// Reads the line if it is an operator's command. Bad arguments come back inside it, because
/// anyone else is to be refused whatever they typed.
pub fn parse(first: &str, rest: &str) -> Option<(Word, Result<Order, Error>)> {
    let (rest, is) = (rest.trim(), str::eq_ignore_ascii_case);
    if is(first, "help") {
        let form = Form::find(rest).filter(|form| form.0 != "WHO")?;
        return Some((Word::new("help"), Ok(Order::Help(form))));
    }
    let form = Form::find(first).filter(|form| form.0 != "WHO" || is(rest, "all"))?;
    let usage =
        || Error::new(Code::BadArgument, format!("the form of that command is: {}", form.usage()));
    let words: Vec<_> = rest.split_whitespace().collect();
    Some((Word::new(form.0), read(form.0, &words).and_then(|order| order.ok_or_else(usage))))
}

fn read(verb: &str, words: &[&str]) -> Result<Option<Order>, Error> {
    let (text, is) = (|| Chat::new(words.iter().copied()), str::eq_ignore_ascii_case);
    let time = |words: &[&str]| (!words.is_empty()).then(|| term(&words.join(" "))).transpose();
    Ok(Some(match (verb, words) {
        ("WHO", _) => Order::WhoAll,
        ("MUTE", [who, rest @ ..]) => Order::Mute(name(who)?, time(rest)?),
        ("UNMUTE", [who]) => Order::Unmute(name(who)?),
        ("BAN", [who, rest @ ..]) => Order::Ban(target(who)?, time(rest)?),
        ("UNBAN", [who]) => Order::Unban(target(who)?),
        ("REPORTS", []) => Order::Reports,
        ("CHATLOG", [room]) => Order::Chatlog(room.parse()?),
        ("BANS", []) => Order::Bans,
        ("ANNOUNCE", _) => return Ok(text().map(Order::Announce)),
        ("MOTD", [off]) if is(off, "off") => Order::Motd(None),
        ("MOTD", _) => Order::Motd(text()),
        ("CLOSE", [room]) => Order::Close(room.parse()?),
        ("RESETKEY", [who]) => Order::ResetKey(name(who)?),
        ("RENAME", [old, new]) => Order::Rename(name(old)?, new.parse()?),
        ("DELETE", [who]) => Order::Delete(name(who)?),
        ("EXTEND", [who, rest @ ..]) if !rest.is_empty() => {
            Order::Contest(ContestOrder::Extend(name(who)?, Extension::read(rest)?))
        }
        ("LEAGUE", []) => Order::Contest(ContestOrder::League),
        ("LEAGUE", [cancel]) if is(cancel, "cancel") => Order::Contest(ContestOrder::CancelLeague),
        ("OP", [who]) => Order::Op(name(who)?, true),
        ("OP", [who, on]) if is(on, "on") => Order::Op(name(who)?, true),
        ("OP", [who, off]) if is(off, "off") => Order::Op(name(who)?, false),
        _ => return Ok(None),
    }))
}

/// An operator's name may be typed as it is shown, after an `@`.
fn name(word: &str) -> Result<Name, Error> {
    Ok(word.strip_prefix('@').unwrap_or(word).parse()?)
}

/// No name has a dot or a colon, and every address has.
fn target(word: &str) -> Result<Target, Error> {
    if word.contains(['.', ':']) {
        network(word).map(Target::Network)
    } else {
        name(word).map(Target::Player)
    }
}

/// As it could have been typed, for the log.
impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lasting = |time: &Option<Duration>| {
            time.map(|time| format!(" {}", roughly(time.as_secs()))).unwrap_or_default()
        };
        match self {
            Self::Op(name, true) => write!(f, "OP {name}"),
            Self::Op(name, false) => write!(f, "OP {name} OFF"),
            Self::WhoAll => write!(f, "WHO ALL"),
            Self::Mute(name, time) => write!(f, "MUTE {name}{}", lasting(time)),
            Self::Unmute(name) => write!(f, "UNMUTE {name}"),
            Self::Ban(target, time) => write!(f, "BAN {target}{}", lasting(time)),
            Self::Unban(target) => write!(f, "UNBAN {target}"),
            Self::Reports => write!(f, "REPORTS"),
            Self::Chatlog(room) => write!(f, "CHATLOG {room}"),
            Self::Bans => write!(f, "BANS"),
            Self::Announce(text) => write!(f, "ANNOUNCE {}", text.as_str()),
            Self::Motd(text) => write!(f, "MOTD {}", text.as_ref().map_or("OFF", Chat::as_str)),
            Self::Close(room) => write!(f, "CLOSE {room}"),
            Self::ResetKey(name) => write!(f, "RESETKEY {name}"),
            Self::Rename(old, new) => write!(f, "RENAME {old} {new}"),
            Self::Delete(name) => write!(f, "DELETE {name}"),
            Self::Contest(order) => write!(f, "{order}"),
            Self::Kick(name) => write!(f, "KICK {name}"),
            Self::Help(form) => write!(f, "HELP {}", form.0),
        }
    }
}
