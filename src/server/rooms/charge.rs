//! Who is in charge of a room: its owner, or someone who stands in for them.

use super::room::Room;
use crate::engine::page::series;
use crate::engine::{Name, PlayerId};
use crate::protocol::{Code, Error, Message, Notice, NoticeCode};
use crate::records::{Authority, RowId};
use crate::server::clock;
use crate::server::refusing::{not_allowed, require};
use crate::table::To;

impl Room {
    pub(super) fn is_owner(&self, id: PlayerId) -> bool {
        self.charter().owner.is_some_and(|owner| id == owner.into())
    }

    pub(super) fn owners_name(&self) -> Option<Name> {
        Some(self.books.record.member(self.charter().owner?.into())?.name.clone())
    }

    pub(super) fn in_charge(&self) -> Option<PlayerId> {
        let owner = self.charter().owner.map(PlayerId::from);
        owner.into_iter().chain(self.stand_in).find(|&id| self.audience.has(id))
    }

    pub(super) async fn authority_of(&mut self, id: PlayerId) -> Result<Authority, Error> {
        let why = "a public room has no owner. To open your own, type JOIN, your name and a room";
        require(!self.charter().key.is_public(), Code::NotAllowed, why)?;
        if self.in_charge() != Some(id) {
            let ask =
                self.in_charge().and_then(|id| self.name_of(id)).or_else(|| self.owners_name());
            let ask = ask.map(|name| format!(". Ask {name}")).unwrap_or_default();
            return Err(not_allowed(format!("only the room's owner can do that{ask}")));
        }
        self.inherit_if_owner_is_lost(id).await;
        Ok(if self.is_owner(id) { Authority::Owner } else { Authority::StandIn })
    }

    /// Lets the longest seated stand in for an owner who has gone. It waits for anyone who is on
    /// their way in, since that may be the owner under a new name.
    pub(super) async fn review_charge(&mut self) {
        self.owner_awaited.take_if(|until| *until <= clock::now());
        if self.owner_awaited.is_none()
            && self.reserved == 0
            && self.in_charge().is_none()
            && !self.charter().key.is_public()
            && !self.is_condemned
            && let Some(id) = self.table.longest_seated()
        {
            Box::pin(self.inherit_if_owner_is_lost(id)).await;
            self.put_in_charge(id, To::All);
        }
    }

    async fn inherit_if_owner_is_lost(&mut self, heir: PlayerId) {
        let owner = self.charter().owner.into_iter().collect();
        if self.is_owner(heir)
            || self.directory.store.who_can_return(owner, clock::moment()).await != Ok(Vec::new())
        {
            return;
        }
        let record = &mut self.books.record;
        let charter = record.edit_charter();
        (charter.owner, charter.is_kept) = (RowId::of(heir), false);
        charter.lock.by_owner = charter.lock.by_stand_in.take().unwrap_or(charter.lock.by_owner);
        record.edit_each(|own| {
            own.access.kicked_by = own.access.kicked_by.and(Some(Authority::Owner))
        });
        record.confirm();
    }

    pub(super) fn put_in_charge(&mut self, id: PlayerId, audience: To) {
        let Some(name) = self.name_of(id) else { return };
        self.stand_in = Some(id).filter(|_| !self.is_owner(id));
        let message = format!("{name} is now in charge of the room.");
        let to_subject =
            Some((id, "You are now in charge of the room, and can KICK, LOCK and PAUSE."));
        let notice = Notice { code: NoticeCode::Owner, message, to_subject };
        self.messages.push((audience, Message::Notice(notice)));
    }

    /// Undoes a stand-in's kicks and lock, and says what they were.
    pub(super) fn end_stand_ins_rule(&mut self) -> Vec<String> {
        let (record, mut undone) = (&mut self.books.record, Vec::new());
        let lock = record.charter().lock;
        if let Some(is_shut) = lock.by_stand_in {
            record.edit_charter().lock.by_stand_in = None;
            let deed = if is_shut { "the room was locked" } else { "the room was unlocked" };
            undone.extend((is_shut != lock.by_owner).then(|| deed.to_owned()));
        }
        for id in record.ids(|member| member.access.kicked_by == Some(Authority::StandIn)) {
            record.edit(id, |member| {
                member.access.kicked_by = None;
                undone.push(format!("{} was kicked", member.name));
            });
        }
        undone
    }

    /// An owner who comes back takes over from whoever stood in.
    pub(super) fn welcome_owner(&mut self, id: PlayerId, undone: Vec<String>) {
        if !self.is_owner(id) {
            return;
        }
        self.owner_awaited = None;
        if self.stand_in.take().is_some_and(|other| self.audience.has(other)) {
            self.put_in_charge(id, To::All);
        }
        if !undone.is_empty() {
            let sentence =
                format!("While you were away, {}. That has now ended.", series(undone, "and"));
            self.tell(id, NoticeCode::Owner.saying(sentence));
        }
    }
}
