//! Connections coming into a room and going out of it.

use std::sync::Arc;

use super::{Entry, Passage, Purpose, Room, Stage, Step, now};
use crate::game::PlayerId;
use crate::protocol::{Code, Error, Message, NoticeCode};
use crate::server::limits;
use crate::server::outbox::Outbox;
use crate::server::players::Visit;
use crate::table::{Agreed, Arrival, Input};

impl Room {
    pub(super) async fn pass(
        &mut self,
        Passage { id, outbox, step }: Passage,
    ) -> Result<(), Error> {
        match step {
            Step::Reserve { seat_for, player } => {
                self.check_looks(id, player.as_deref())?;
                self.check_room(id, seat_for)?;
                self.reserved += 1;
            }
            Step::Enter(entry) => self.enter(id, outbox, entry).await?,
            Step::Leave => self.show_out(id, false).await,
            Step::Drop => self.show_out(id, true).await,
        }
        Ok(())
    }

    fn check_room(&self, id: PlayerId, seat_for: Option<PlayerId>) -> Result<(), Error> {
        match seat_for {
            // Someone who changes their name here frees the seat that they need.
            Some(_) if self.table.place_of(id).is_some() => Ok(()),
            Some(sitter) => Ok(self.table.check_room(sitter, self.reserved, now())?),
            None if self.roster.outbox(id).is_some() || self.watchers() < limits::WATCHERS => {
                Ok(())
            }
            None => Err(Error::new(
                Code::RoomFull,
                "that room has all the watchers that it can take. Try later",
            )),
        }
    }

    async fn enter(
        &mut self,
        id: PlayerId,
        outbox: Arc<Outbox>,
        entry: Entry,
    ) -> Result<(), Error> {
        let Entry { player, purpose, key, origin, options, reserved } = entry;
        self.reserved -= usize::from(reserved);
        let back_to = player.as_ref().and_then(|player| player.visit()?.place);
        let back_to = back_to.filter(|_| purpose == Purpose::Resume);
        if purpose != Purpose::Resume && !reserved {
            self.check_looks(id, player.as_deref())?;
        }
        if purpose != Purpose::Resume {
            self.check_room(id, (purpose == Purpose::Sit).then_some(id))?;
        }
        let sitter = player.as_ref().filter(|_| purpose == Purpose::Sit || back_to.is_some());
        if sitter.is_some() && !self.table.knows(id) {
            // Settled before the newcomer can see it: it may belong to a guest with their name.
            self.feed(Input::EndHolds);
            self.conclude().await;
        }

        if self.stage == Stage::Holding {
            self.stage = Stage::Open;
            self.directory.stop_holding(&self.table.config().name);
        }
        self.roster.connect(id, player.clone(), outbox, origin);
        if let Some(player) = &player {
            let (name, room) = (player.name.clone(), self.table.config());
            player.set_visit(Some(Visit { room: Arc::clone(room), place: None }));
            if purpose == Purpose::Resume {
                let (registered, room) = (player.row().is_some(), Some(room.name.clone()));
                self.tell(id, Message::Resume { player: name, registered, room });
            } else if let Some(key) = key {
                self.tell(
                    id,
                    Message::Key { player: name, key: key.to_string(), registered: false },
                );
            }
        }
        self.brief(id, purpose == Purpose::Sit);

        if let Some(player) = sitter {
            let agreed = Agreed::of(&options, &self.table.config().settings);
            if self
                .apply(Input::Sit(Arrival { id, name: player.name.clone(), agreed, back_to }))
                .is_err()
            {
                let sentence = "Your seat was taken while you were away, so you are watching.";
                self.tell(id, NoticeCode::SeatLost.saying(sentence));
            }
        } else if purpose == Purpose::Watch && self.table.place_of(id).is_some() {
            self.feed(Input::Leave(id));
        }
        self.charge_noise(id, false);
        if purpose != Purpose::Sit {
            self.conclude().await;
            self.show_table(id);
        }
        Ok(())
    }

    /// What a newcomer should know of this room.
    fn brief(&mut self, id: PlayerId, sitting: bool) {
        let config = Arc::clone(self.table.config());
        if self.stage == Stage::New {
            self.stage = Stage::Open;
            let password = if config.settings.has_password() { " password=..." } else { "" };
            let room = &config.name;
            let sentence = format!(
                "You opened room {room}. Friends join it with: JOIN theirname {room}{password}"
            );
            if sitting {
                self.tell(id, NoticeCode::Opened.saying(sentence));
            }
        }
        if sitting && !config.rated {
            let sentence =
                "This room is unrated: chips and score start afresh, and last for this visit.";
            self.tell(id, NoticeCode::Unrated.saying(sentence));
        }
        let usual = self.directory.config.public_settings(&config.name);
        if sitting
            && self.table.people_seated() > 0
            && usual.is_some_and(|usual| usual.rules != config.settings.rules)
        {
            let other = self.directory.alternative_to(&config.name);
            let sentence = format!(
                "Someone opened this room with other rules. For the usual ones, type: JOIN yourname {other}"
            );
            self.tell(id, NoticeCode::Tip.saying(sentence));
        }
        if !self.directory.config.is_random() {
            let sentence = "The cards here are not random: the host has fixed the shuffle.";
            self.tell(id, NoticeCode::NotRandom.saying(sentence));
        }
    }

    /// A player who leaves gives up their seat. One who has `dropped` may come back to it.
    pub(super) async fn show_out(&mut self, id: PlayerId, dropped: bool) {
        if self.roster.outbox(id).is_none() {
            return;
        }
        let place = self.table.place_of(id);
        match self.roster.player(id) {
            Some(player) if dropped => {
                player.change_visit(self.table.config(), |visit| visit.place = place)
            }
            Some(player) => player.set_visit(None),
            None => {}
        }
        if place.is_some() {
            self.feed(if dropped { Input::Drop(id) } else { Input::Leave(id) });
        }
        self.charge_noise(id, false);
        // They still hear how their hands end, and if they are the last, the shoe's seed.
        self.conclude().await;
        if self.roster.connected().count() == 1 {
            if self.table.deal().is_some() {
                let origin = self.roster.get(id).and_then(|member| member.origin);
                self.directory.start_holding(&self.table.config().name, origin);
                self.stage = self.stage.max(Stage::Holding);
            } else {
                self.feed(Input::Retire);
                self.deliver(|| ());
            }
        }
        self.roster.disconnect(id);
    }
}
