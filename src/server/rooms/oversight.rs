//! What operators do to a room, from inside it or from outside.

use futures::FutureExt;
use futures::channel::oneshot;

use super::owner::not_allowed;
use super::roster::Member;
use super::{Request, Room, RoomHandle};
use crate::engine::PlayerId;
use crate::protocol::{Code, Error, NoticeCode, OwnerCommand, Verb};
use crate::server::room_state::{Person, remember};
use crate::table::Input;

pub enum Intervention {
    /// At once, as if they had left.
    PutOut(PlayerId),
    /// As by the owner.
    Kick(PlayerId),
    Close,
}

impl RoomHandle {
    /// The room is told at once. The future is ready when it has acted, or has closed.
    pub fn intervene(&self, intervention: Intervention) -> impl Future<Output = ()> + use<> {
        let (done, answer) = oneshot::channel();
        self.send(Request::Operator(Box::new(intervention), done));
        answer.map(drop)
    }
}

impl Room {
    pub(super) fn is_operator(&self, id: PlayerId) -> bool {
        let row = self.roster.player(id).and_then(|player| player.row());
        self.directory.operators.rulings().is_operator(row)
    }

    pub(super) fn is_public(&self) -> bool {
        self.directory.config.public_settings(&self.table.config().name).is_some()
    }

    pub(super) async fn intervene(&mut self, intervention: Intervention) {
        match intervention {
            Intervention::PutOut(id) => match self.roster.outbox(id).cloned() {
                Some(outbox) => {
                    self.show_out(id, false).await;
                    outbox.set_put_out(true);
                }
                None if self.table.knows(id) => self.feed(Input::EndHolds),
                None => {}
            },
            Intervention::Kick(id) => {
                if let Some(person) = self.roster.get(id).map(Member::person) {
                    self.shut_out(person);
                }
            }
            Intervention::Close => self.condemn(),
        }
        self.review_owner();
        self.conclude().await;
    }

    /// An operator's kick, which even the owner gets.
    pub(super) fn shut_out(&mut self, person: Person) {
        let (id, ownership) =
            (person.id.unwrap_or_default(), self.ownership.get_or_insert_default());
        if ownership.owner.is(&person) {
            ownership.owner = Person::default();
        }
        ownership.in_charge.take_if(|holder| *holder == id);
        remember(&mut ownership.kicked, person);
        self.put_out_after_hands(id, "An operator has put you out of this room.");
    }

    /// A public room gets a lock and a list of the kicked when they are needed, but never an owner.
    pub(super) async fn manage_as_operator(
        &mut self,
        from: PlayerId,
        verb: Verb,
        command: OwnerCommand,
    ) -> Result<(), Error> {
        let typed = match &command {
            OwnerCommand::HandOver(_) | OwnerCommand::Keep(_) if self.is_public() => {
                return Err(not_allowed("a public room has no owner, and is not kept"));
            }
            OwnerCommand::Keep(_) => return self.manage(from, verb, command).await,
            OwnerCommand::Kick(name, true) | OwnerCommand::HandOver(name) => format!(" {name}"),
            OwnerCommand::Kick(name, false) => format!(" {name} OFF"),
            OwnerCommand::Pause(false) => " OFF".to_owned(),
            OwnerCommand::Pause(true) | OwnerCommand::Lock(_) => String::new(),
        };
        let by = self.name_of(from).map(|name| name.to_string());
        self.ownership.get_or_insert_default();
        self.use_powers(from, verb, command).await?;
        let command = format!("{}{typed}", verb.capitals());
        tracing::info!(parent: &self.span(), by, command, "operator");
        Ok(())
    }

    /// The players are kicked, so that none can stall the last round.
    fn condemn(&mut self) {
        (self.is_condemned, self.ownership) = (true, None);
        if self.table.deal().is_some() {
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
        if self.is_condemned { Err(Error::new(Code::Locked, message)) } else { Ok(()) }
    }

    /// For a condemned room, once no round is in play.
    pub(super) fn evict_everyone(&mut self) {
        (self.keepsake, self.awaits_its_people) = (None, false);
        self.feed(Input::Retire);
        let members: Vec<_> = self.roster.connected().map(|(member, _)| member.id).collect();
        for id in members {
            self.put_out_after_hands(id, "An operator has closed this room. Type JOIN to play on.");
        }
        self.deliver();
    }
}
