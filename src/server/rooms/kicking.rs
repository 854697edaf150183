//! Putting people out of a room, and keeping them out.

use std::sync::Arc;

use super::Room;
use super::owner::{not_allowed, not_here};
use super::roster::{Member, person};
use crate::engine::{Name, PlayerId};
use crate::protocol::{Code, Error, Message, NoticeCode, Verb};
use crate::server::connection::Outbox;
use crate::server::players::Player;
use crate::server::room_state::{Person, remember};
use crate::table::Input;

impl Room {
    /// `id` is who the newcomer's connection has been so far.
    pub(super) fn check_welcome(
        &self,
        id: PlayerId,
        player: Option<&Player>,
        outbox: &Outbox,
    ) -> Result<(), Error> {
        self.check_not_condemned()?;
        let Some(ownership) = &self.ownership else { return Ok(()) };
        if self.directory.operators.rulings().is_operator(player.and_then(Player::row)) {
            return Ok(());
        }
        let own_id = player.map_or(id, |player| player.id);
        let person = Person { connection: Some(outbox.id), ..person(own_id, player) };
        let room = self.table.config();
        // The list of visitors has a bound, so someone who was cut off does not rely on it.
        let is_visiting =
            || player.and_then(Player::visit).is_some_and(|visit| Arc::ptr_eq(&visit.room, room));
        if ownership.has_kicked(&person) {
            Err(Error::new(
                Code::Banned,
                format!("you were put out of room {}. Type ROOMS to find another", room.name),
            ))
        } else if ownership.locked
            && self.roster.get(id).is_none()
            && !ownership.knows(&person)
            && !is_visiting()
        {
            let advice =
                "Ask its owner to UNLOCK it, or if you have been in it, RESUME with your key";
            Err(Error::new(Code::Locked, format!("room {} is locked. {advice}", room.name)))
        } else {
            Ok(())
        }
    }

    pub(super) fn kick(&mut self, from: PlayerId, verb: Verb, name: &Name) -> Result<(), Error> {
        let present = self.roster.find(name).map(Member::person);
        let gone =
            || self.ownership.as_ref()?.visitors.iter().rfind(|gone| gone.is_called(name)).cloned();
        let person = present.or_else(gone).ok_or_else(|| not_here(name))?;
        let id = person.id.unwrap_or_default();
        if id == from {
            return Err(Error::new(Code::BadArgument, "that is you. To go, type LEAVE"));
        } else if self.directory.operators.rulings().is_operator(person.row) {
            return Err(not_allowed(format!("{name} is an operator")));
        } else if self.is_operator(from) {
            self.shut_out(person);
        } else if self.is_owner(id) {
            return Err(not_allowed(format!("{name} owns this room")));
        } else {
            remember(&mut self.owned()?.kicked, person);
            self.put_out_after_hands(id, "The owner has put you out of this room.");
        }
        let when = if self.table.place_of(id).is_some() {
            "will be out once their hands are over"
        } else {
            "is out"
        };
        self.tell(
            from,
            Message::said(verb, format!("{name} {when}. To keep out new names too, type LOCK.")),
        );
        Ok(())
    }

    pub(super) fn put_out_after_hands(&mut self, id: PlayerId, why: &str) {
        if let Some(member) = self.roster.get_mut(id) {
            member.kicked = true;
        }
        self.tell(id, NoticeCode::Kicked.saying(why));
        self.feed(Input::Kick(id));
    }

    /// They stay, silent, until they have heard how their hands were settled.
    pub(super) fn put_out_the_kicked(&mut self) {
        let kicked = self.roster.connected().filter(|(member, _)| member.kicked);
        let mut gone = Vec::new();
        for (member, outbox) in kicked.filter(|(member, _)| !self.table.knows(member.id)) {
            member.player.iter().for_each(|player| player.set_visit(None));
            outbox.set_put_out(true);
            gone.push(member.id);
        }
        for id in gone {
            self.roster.disconnect(id);
        }
    }
}
