//! Who is in charge of a room, and their commands.

use super::Room;
use super::roster::Member;
use crate::engine::{Name, PlayerId};
use crate::protocol::{Code, Error, Message, Notice, NoticeCode, OwnerCommand, Verb};
use crate::server::room_state::{Ownership, remember};
use crate::table::{Input, To};

pub(super) fn not_allowed(message: impl std::fmt::Display) -> Error {
    Error::new(Code::NotAllowed, message)
}

pub(super) fn not_here(name: &Name) -> Error {
    Error::new(Code::BadArgument, format!("nobody called {name} is here. WHO lists the room"))
}

impl Room {
    pub(super) async fn manage(
        &mut self,
        from: PlayerId,
        verb: Verb,
        command: OwnerCommand,
    ) -> Result<(), Error> {
        self.check_in_charge(from)?;
        self.use_powers(from, verb, command).await
    }

    pub(super) async fn use_powers(
        &mut self,
        from: PlayerId,
        verb: Verb,
        command: OwnerCommand,
    ) -> Result<(), Error> {
        let (reply, code, deed) = match command {
            OwnerCommand::Kick(name, true) => return self.kick(from, verb, &name),
            OwnerCommand::Kick(name, false) => {
                self.owned()?.kicked.retain(|kicked| !kicked.is_called(&name));
                self.tell(from, Message::said(verb, format!("{name} may come back.")));
                return Ok(());
            }
            OwnerCommand::HandOver(name) => return self.hand_over(from, verb, &name).await,
            OwnerCommand::Lock(true) => {
                self.owned()?.locked = true;
                (
                    "Only those who have been here can come in, until you type UNLOCK.",
                    NoticeCode::Locked,
                    "locks the room",
                )
            }
            OwnerCommand::Lock(false) => {
                self.owned()?.locked = false;
                ("Newcomers can come in.", NoticeCode::Unlocked, "unlocks the room")
            }
            OwnerCommand::Pause(true) => (
                "No new round is dealt until you type PAUSE OFF.",
                NoticeCode::Paused,
                "pauses the table",
            ),
            OwnerCommand::Pause(false) => {
                ("The table goes on.", NoticeCode::Unpaused, "ends the pause")
            }
            OwnerCommand::Keep(true) => {
                self.keep(from).await?;
                (
                    "This room, its rules and its standings are kept for next time.",
                    NoticeCode::Kept,
                    "keeps this room and its standings for next time",
                )
            }
            OwnerCommand::Keep(false) => {
                self.release(from).await?;
                (
                    "This room closes for good once everyone has gone.",
                    NoticeCode::Kept,
                    "no longer keeps this room",
                )
            }
        };
        self.tell(from, Message::said(verb, reply));
        let name = self.name_of(from).map_or("Someone".to_owned(), |name| name.to_string());
        self.messages.push((To::AllBut(from), code.saying(format!("{name} {deed}."))));
        if let NoticeCode::Paused | NoticeCode::Unpaused = code {
            self.feed(Input::Pause(code == NoticeCode::Paused));
        }
        Ok(())
    }

    fn check_in_charge(&mut self, id: PlayerId) -> Result<(), Error> {
        match self.owned()?.in_charge {
            Some(owner) if owner == id => Ok(()),
            owner => Err(not_allowed(match owner.and_then(|owner| self.name_of(owner)) {
                Some(name) => format!("only the room's owner can do that. Ask {name}"),
                None => "only the room's owner can do that".to_owned(),
            })),
        }
    }

    pub(super) fn owned(&mut self) -> Result<&mut Ownership, Error> {
        let public =
            "a public room has no owner. To open your own, type JOIN, your name and a room";
        self.ownership.as_mut().ok_or_else(|| not_allowed(public))
    }

    /// Whether `id` is the owner, and does not merely stand in.
    pub(super) fn is_owner(&self, id: PlayerId) -> bool {
        let owner = self.ownership.as_ref().map(|ownership| &ownership.owner);
        owner.zip(self.roster.get(id)).is_some_and(|(owner, member)| owner.is(&member.person()))
    }

    /// Someone who only stands in hands over no more than that.
    async fn hand_over(&mut self, from: PlayerId, verb: Verb, name: &Name) -> Result<(), Error> {
        let heir =
            self.roster.find(name).filter(|heir| !heir.kicked).ok_or_else(|| not_here(name))?;
        let (id, heir) = (heir.id, heir.person());
        if self.is_owner(from) || self.is_operator(from) {
            if self.owned()?.kept {
                let guest = || {
                    Error::new(
                        Code::NotRegistered,
                        format!("a kept room needs a registered owner. Ask {name} to REGISTER"),
                    )
                };
                self.store_as_kept(heir.row.ok_or_else(guest)?).await?;
            }
            self.owned()?.owner = heir;
        }
        self.tell(from, Message::said(verb, format!("You hand the room to {name}.")));
        self.put_in_charge(id, To::AllBut(from));
        Ok(())
    }

    fn put_in_charge(&mut self, id: PlayerId, audience: To) {
        let Some((name, ownership)) = self.name_of(id).zip(self.ownership.as_mut()) else { return };
        ownership.in_charge = Some(id);
        let message = format!("{name} is now in charge of the room.");
        let to_subject =
            Some((id, "You are now in charge of the room, and can KICK, LOCK and PAUSE."));
        self.messages.push((
            audience,
            Message::Notice(Notice { code: NoticeCode::Owner, message, to_subject }),
        ));
    }

    /// An owner who comes back, under any name, takes over from whoever stood in.
    pub(super) fn recognise_owner(&mut self, id: PlayerId) {
        let member =
            self.roster.get(id).filter(|member| member.player.is_some() && self.is_owner(id));
        let Some((owner, ownership)) = member.map(Member::person).zip(self.ownership.as_mut())
        else {
            return;
        };
        (ownership.owner, ownership.owner_dropped) = (owner, false);
        if ownership
            .in_charge
            .replace(id)
            .is_some_and(|other| other != id && self.roster.outbox(other).is_some())
        {
            self.put_in_charge(id, To::All);
        }
    }

    /// Lets the longest seated stand in for whoever has gone. It waits for anyone who is on their
    /// way in, since that may be the owner under a new name.
    pub(super) fn review_owner(&mut self) {
        let Some(Ownership { in_charge, .. }) = self.ownership else { return };
        if self.reserved == 0
            && in_charge.is_none_or(|id| self.roster.outbox(id).is_none())
            && let Some(id) = self.table.longest_seated()
            && !self.is_public()
        {
            self.put_in_charge(id, To::All);
        }
    }

    pub(super) fn note_departure(&mut self, id: PlayerId, dropped: bool) {
        let person = self.roster.get(id).map(Member::person);
        let Some((person, ownership)) = person.zip(self.ownership.as_mut()) else { return };
        if ownership.owner.is(&person) {
            (ownership.owner, ownership.owner_dropped) = (person, dropped);
        } else {
            remember(&mut ownership.visitors, person);
        }
    }
}
