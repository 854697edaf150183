//! Connections coming into a room and going out of it.

use std::sync::Arc;

use super::{Entry, Passage, Purpose, Room, Stage, Step, now};
use crate::engine::PlayerId;
use crate::protocol::{Code, Error, Message, NoticeCode, Refusal};
use crate::server::connection::Outbox;
use crate::server::limits;
use crate::server::players::{Player, Visit};
use crate::table::{Agreed, Arrival, Input, Place};

impl Room {
    pub(super) async fn pass(
        &mut self,
        Passage { id, outbox, step }: Passage,
    ) -> Result<(), Error> {
        if self.stage == Stage::New {
            self.recall_kept().await?;
        }
        match step {
            Step::Reserve { seat_for, player } => {
                self.check_looks(id, player.as_deref())?;
                self.check_welcome(id, player.as_deref(), &outbox)?;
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
        let room = Arc::clone(self.table.config());
        let visit = player.as_ref().and_then(|player| player.visit());
        let visit =
            visit.filter(|visit| visit.room == room).unwrap_or_else(|| Visit::to(room.clone()));
        if !reserved {
            self.check_looks(id, player.as_deref())?;
            self.check_welcome(id, player.as_deref(), &outbox)?;
        }
        if purpose != Purpose::Resume {
            self.check_room(id, (purpose == Purpose::Sit).then_some(id))?;
        }
        let place = visit.place.as_deref().copied();
        // Taking over from a live connection, which still has its seat, needs no sitting down.
        let had_seat = purpose == Purpose::Resume && place.is_some_and(|p| p.seat.is_some());
        let sitter = player.as_ref().filter(|_| purpose == Purpose::Sit || had_seat);
        if sitter.is_some() {
            self.end_holds_for(id).await;
        }

        if self.stage == Stage::Holding {
            self.stage = Stage::Open;
            self.directory.stop_holding(&room.name);
        }
        self.roster.connect(id, player.clone(), outbox, origin);
        self.redraw = true;
        if let Some(player) = &player {
            let name = player.name.clone();
            let place = place.map(|place| Box::new(Place { seat: None, ..place }));
            player.set_visit(Some(Visit {
                room: room.clone(),
                place,
                tally: visit.tally,
                keepsake: None,
            }));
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
        if self.stage == Stage::New {
            self.stage = Stage::Open;
            self.open_for(id, visit.keepsake, (purpose == Purpose::Sit).then_some(&options));
        }
        self.recognise_owner(id);
        self.brief(id, purpose == Purpose::Sit);

        if let Some(player) = sitter {
            let agreed = Agreed::of(&options, &room.settings);
            if self.seat(player, agreed, place).is_err() {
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

    /// Held hands are settled before a newcomer sees them: one may be a guest's with their name.
    pub(super) async fn end_holds_for(&mut self, id: PlayerId) {
        if !self.table.knows(id) {
            self.feed(Input::EndHolds);
            self.conclude().await;
        }
    }

    pub(super) fn seat(
        &mut self,
        player: &Player,
        agreed: Agreed,
        back_to: Option<Place>,
    ) -> Result<(), Refusal> {
        self.apply(Input::Sit(Arrival {
            id: player.id,
            name: player.name.clone(),
            agreed,
            back_to,
        }))?;
        player.change_visit(self.table.config(), |visit| visit.place = None);
        Ok(())
    }

    /// A player who leaves gives up their seat. One who has `dropped` may come back to it.
    pub(super) async fn show_out(&mut self, id: PlayerId, dropped: bool) {
        if self.roster.outbox(id).is_none() {
            return;
        }
        if self.table.place_of(id).is_some() {
            self.feed(if dropped { Input::Drop(id) } else { Input::Leave(id) });
        }
        self.charge_noise(id, false);
        // They still hear how their hands end, and if they are the last, the shoe's seed.
        self.conclude().await;
        self.note_departure(id, dropped);
        if let Some(player) = self.roster.player(id).cloned() {
            if dropped {
                let keepsake = Some(Arc::clone(self.keepsake.get_or_insert_default()));
                player.change_visit(self.table.config(), |visit| visit.keepsake = keepsake);
            } else {
                self.sum_up(&player);
                player.set_visit(None);
                self.deliver();
            }
        }
        if self.roster.connected().count() == 1 {
            if self.table.deal().is_some() {
                let origin = self.roster.get(id).and_then(|member| member.origin);
                self.directory.start_holding(&self.table.config().name, origin);
                self.stage = self.stage.max(Stage::Holding);
            } else {
                self.feed(Input::Retire);
                self.deliver();
            }
        }
        self.roster.disconnect(id);
    }
}
