//! What operators do to a room, from inside it or from outside.

use std::sync::Arc;

use super::handle::Intervention;
use super::room::Room;
use crate::engine::{Name, PlayerId};
use crate::protocol::{Code, Error, NoticeCode, OwnerCommand, Verb};
use crate::records::Authority;
use crate::server::players::Player;
use crate::server::refusing::{not_allowed, require};
use crate::table::Input;

impl Room {
    pub(super) fn has_operators_powers(&self, player: Option<&Arc<Player>>) -> bool {
        self.directory.operators.rulings().is_operator(player.and_then(|own| own.registered()))
    }

    /// For someone who is here.
    pub(super) fn is_operator(&self, id: PlayerId) -> bool {
        self.has_operators_powers(self.audience.player(id))
    }

    pub(super) async fn intervene(&mut self, intervention: Intervention) {
        match intervention {
            Intervention::PutOut(id) => {
                self.show_out(id, false).await;
                self.feed(Input::EndHold(id));
                self.note_leaving(id);
            }
            Intervention::Kick(id) => {
                let why = "An operator has put you out of this room.";
                if self.shut_out(id, Authority::Owner, "An operator").await.is_err() {
                    self.put_out_after_hands(id, why);
                }
            }
            Intervention::Close => self.condemn().await,
        }
    }

    /// An operator has an owner's powers, even in a public room, but only an owner keeps a room.
    pub(super) async fn manage(
        &mut self,
        from: PlayerId,
        verb: Verb,
        command: OwnerCommand,
    ) -> Result<(), Error> {
        let typed = match &command {
            _ if !self.is_operator(from) => None,
            OwnerCommand::Kick(name, true) => Some(format!(" {name}")),
            OwnerCommand::Kick(name, false) => Some(format!(" {name} OFF")),
            OwnerCommand::Pause(false) => Some(" OFF".to_owned()),
            OwnerCommand::Pause(true) | OwnerCommand::Lock(_) => Some(String::new()),
            _ if self.charter().key.is_public() => {
                let why = "a public room has no owner, and its rules are the host's";
                return Err(not_allowed(why));
            }
            OwnerCommand::Keep(_) => None,
            OwnerCommand::HandOver(name) => Some(format!(" {name}")),
            OwnerCommand::Stack(name, chips) => Some(format!(" {name} {chips}")),
            OwnerCommand::Merge(old, new) => Some(format!(" {old} {new}")),
            OwnerCommand::Set(..) | OwnerCommand::Reset => Some(String::new()),
        };
        let Some(typed) = typed else {
            let by = self.authority_of(from).await?;
            return self.use_powers(from, by, verb, command).await;
        };
        self.use_powers(from, Authority::Owner, verb, command).await?;
        let by = self.name_of(from).map(|name| name.to_string());
        let command = format!("{}{typed}", verb.capitals());
        tracing::info!(parent: &self.span(), by, command, "operator");
        Ok(())
    }

    /// Follows a change of name, or with no new one, forgets a deleted player.
    pub(super) fn follow_rename(&mut self, id: PlayerId, new: Option<Name>) {
        let Some(old) = self.books.record.member(id).map(|member| member.name.clone()) else {
            return;
        };
        if let Some(name) = new {
            self.books.record.enrol(id, &name);
        } else {
            if self.is_owner(id) {
                // If it was kept, the store has deleted it along with its owner.
                let charter = self.books.record.edit_charter();
                (charter.owner, self.owner_awaited) = (None, None);
                if std::mem::take(&mut charter.is_kept) {
                    self.books.record.store_afresh();
                }
            }
            self.books.record.forget(id);
            self.chronicle.forget_chat_of(&old);
            self.late.story.take_if(|story| story.has(id));
        }
        self.books.record.confirm();
    }

    /// The players are kicked, so that none can stall the last round.
    async fn condemn(&mut self) {
        self.is_condemned = true;
        let _ = self.directory.store.forget_room(self.charter().key.clone()).await;
        if self.is_playing() {
            let sentence = "An operator is closing this room, once this round is over.";
            self.announce(NoticeCode::Closing.saying(sentence));
        }
        self.feed(Input::Close);
        let seated: Vec<_> = self.table.seated_players().map(|who| who.id).collect();
        seated.into_iter().for_each(|id| self.feed(Input::Kick(id)));
        self.feed(Input::EndHolds);
    }

    pub(super) fn check_not_condemned(&self) -> Result<(), Error> {
        let message = "an operator is closing that room. Type ROOMS to find another";
        require(!self.is_condemned, Code::Locked, message)
    }

    /// For a condemned room, once no round is in play.
    pub(super) fn evict_everyone(&mut self) {
        self.feed(Input::Retire);
        for id in self.audience.ids() {
            self.put_out_after_hands(id, "An operator has closed this room. Type JOIN to play on.");
        }
        self.deliver();
    }
}
