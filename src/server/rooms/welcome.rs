//! Whom a room's record lets in. Nobody gets in by a name, which anyone can take.

use super::knock::{Halt, Knock, Purpose, Visitor};
use crate::engine::{Name, PlayerId};
use crate::protocol::{Code, Error, RoomConfig, RoomOptions, Settings};
use crate::records::{Member, RoomPassword, RoomRecord, RowId};
use crate::server::refusing::{bad_argument, require};

/// The visitor's own membership, or for a new name, that of who their connection was.
pub fn known_as<'a>(record: &'a RoomRecord, visitor: &Visitor) -> Option<&'a Member> {
    let former = || visitor.new_key.and_then(|_| record.member(visitor.former));
    record.member(visitor.id).or_else(former)
}

pub fn is_owner(record: &RoomRecord, visitor: &Visitor) -> bool {
    let id = known_as(record, visitor).map_or(visitor.id, |member| member.id);
    RowId::of(id).is_some_and(|row| record.charter().owner == Some(row))
}

pub fn needs_password(room: &Name) -> Error {
    let message = format!("room {room} needs its password. End the command with password=WORD");
    Error::new(Code::BadPassword, message)
}

/// Returns whether they will get in without it next time. `is_here` is for a connection that is in
/// the room already.
pub fn check_password(record: &RoomRecord, knock: &Knock, is_here: bool) -> Result<bool, Halt> {
    let (charter, known) = (record.charter(), known_as(record, &knock.visitor));
    let room = &charter.name;
    match (&charter.password, &knock.options.password) {
        (None, None) => Ok(false),
        (None, Some(_)) if charter.key.is_public() => {
            let message = format!(
                "room {room} is public, and takes no password. Pick another name for your own"
            );
            Err(bad_argument(message).into())
        }
        (None, Some(_)) if knock.purpose == Purpose::Sit => {
            Err(differs(room, "no password").into())
        }
        (None, Some(_)) => Ok(false),
        (Some(own), Some(typed)) => {
            let is_own = |hash: &Option<_>| hash.as_ref() == Some(&own.hash);
            let is_right =
                *typed == own.invitation || is_own(&knock.proven) || is_own(&knock.hashed);
            is_right.then_some(true).ok_or_else(|| Halt::Verify(own.hash.clone()))
        }
        (Some(_), None) if is_owner(record, &knock.visitor) => Ok(true),
        (Some(_), None) => match known.map(|member| &member.access) {
            Some(access) if access.has_password => Ok(true),
            Some(access)
                if access.is_inside && (is_here || matches!(knock.purpose, Purpose::Resume(_))) =>
            {
                Ok(false)
            }
            None if is_here => Ok(true),
            _ => Err(needs_password(room).into()),
        },
    }
}

/// Everyone needs the new one, once they have left. Only those who `stay` count as not having left.
pub fn change_password(
    record: &mut RoomRecord,
    password: Option<Box<RoomPassword>>,
    stays: impl Fn(PlayerId) -> bool,
) {
    if password.is_some() {
        record.edit_each(|Member { id, access, .. }| {
            (access.has_password, access.is_inside) = (false, access.is_inside && stays(*id));
        });
    }
    record.edit_charter().password = password;
}

pub fn check_kicks(record: &RoomRecord, visitor: &Visitor) -> Result<(), Error> {
    let (is_stranger, name) = (record.member(visitor.id).is_none(), visitor.name());
    let is_them = |kicked: &Member| {
        let has_key = visitor.public_key.is_some()
            && kicked.access.public_key.as_deref() == visitor.public_key.as_ref();
        kicked.id == visitor.id
            || kicked.access.connection == visitor.connection
            || is_stranger && (has_key || Some(&kicked.name) == name.as_ref())
    };
    let mut kicked = record.members().iter().filter(|member| member.access.kicked_by.is_some());
    let room = &record.charter().name;
    let why = format_args!("you were put out of room {room}. Type ROOMS to find another");
    require(!kicked.any(is_them) || is_owner(record, visitor), Code::Banned, why)
}

pub fn check_lock(record: &RoomRecord, visitor: &Visitor) -> Result<(), Error> {
    let charter = record.charter();
    if charter.lock.is_shut() && known_as(record, visitor).is_none() && !is_owner(record, visitor) {
        let advice = "Ask its owner to UNLOCK it, or if you have been in it, RESUME with your key";
        return Err(Error::new(Code::Locked, format!("room {} is locked. {advice}", charter.name)));
    }
    Ok(())
}

/// Refuses options that name anything other than what the room has. `usual` is for a public room.
pub fn check_options(
    room: &RoomConfig,
    usual: Option<&Settings>,
    options: &RoomOptions,
) -> Result<(), Error> {
    let own = &room.settings;
    if options.game.is_some_and(|game| game != own.rules.game()) {
        return Err(differs(&room.name, &format!("the game {}", own.rules.game())));
    }
    let mut asked = own.clone().with(&options.settings)?;
    // The host's clocks can always be had, since they hold for whoever names no other.
    if let Some(usual) = usual {
        asked.turn = if asked.turn == usual.turn { own.turn } else { asked.turn };
        asked.wait = if asked.wait == usual.wait { own.wait } else { asked.wait };
    }
    own.difference(&asked).map_or(Ok(()), |what| Err(differs(&room.name, &what)))
}

fn differs(room: &Name, what: &str) -> Error {
    let why = format!("room {room} has {what}. Join it as it is, or open another");
    Error::new(Code::RulesDiffer, why)
}
