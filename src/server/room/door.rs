//! Connections coming into a room and going out of it.

use std::sync::Arc;

use super::audience::Occupant;
use super::{Entry, Purpose, Room, Stage, now};
use crate::game::{Seat, Standing};
use crate::protocol::{Advisory, Code, Error, Message};
use crate::server::limits;
use crate::server::outbox::Outbox;
use crate::server::players::{Player, Visit};
use crate::table::{Action, Arrival, Input, PlayerId, Purse};

impl Room {
    fn check_room(&self, from: &Arc<Outbox>, seat_for: Option<PlayerId>) -> Result<(), Error> {
        let occupant = self.audience.find(from);
        match seat_for {
            // Someone who changes their name here frees the seat that they need.
            Some(_)
                if occupant
                    .and_then(Occupant::id)
                    .is_some_and(|id| self.table.place_of(id).is_some()) =>
            {
                Ok(())
            }
            Some(id) => Ok(self.table.check_room(id, self.promised, now())?),
            None if occupant.is_some() || self.watchers() < limits::WATCHERS => Ok(()),
            None => Err(Error::new(
                Code::RoomFull,
                "that room has all the watchers that it can take. Try later",
            )),
        }
    }

    pub(super) fn promise(
        &mut self,
        from: &Arc<Outbox>,
        seat_for: Option<PlayerId>,
    ) -> Result<(), Error> {
        self.check_room(from, seat_for)?;
        self.promised += 1;
        Ok(())
    }

    pub(super) async fn enter(&mut self, from: &Arc<Outbox>, entry: Entry) -> Result<(), Error> {
        let Entry { player, purpose, key, promised } = entry;
        self.promised -= usize::from(promised);
        let id = player.as_ref().map(|player| player.id);
        let place = player
            .as_ref()
            .and_then(|player| player.visit()?.place)
            .filter(|_| purpose == Purpose::Resume);
        if purpose != Purpose::Resume {
            self.check_room(from, id.filter(|_| purpose == Purpose::Sit))?;
        }
        let sitter = player.as_ref().filter(|_| purpose == Purpose::Sit || place.is_some());
        if sitter.is_some_and(|player| !self.table.knows(player.id)) {
            // Settled before the newcomer can see it: it may belong to a guest with their name.
            self.feed(Input::EndHolds);
            self.conclude().await;
        }

        // This also takes the place of the player's older connection.
        self.audience
            .occupants
            .retain(|o| !Arc::ptr_eq(&o.outbox, from) && (id.is_none() || o.id() != id));
        self.audience.occupants.reserve_exact(1);
        self.audience.occupants.push(Occupant { outbox: Arc::clone(from), player: player.clone() });
        let venue = Arc::clone(self.table.venue());
        if let Some(player) = &player {
            player.set_visit(Some(Visit { venue: Arc::clone(&venue), place: None }));
            if let Some(key) = key {
                self.audience.tell(
                    from,
                    Message::Key { player: player.name.clone(), key, registered: false },
                );
            }
            if purpose == Purpose::Resume {
                let (registered, room) = (player.row().is_some(), Some(venue.name.clone()));
                self.audience
                    .tell(from, Message::Resumed { player: player.name.clone(), registered, room });
            }
        }
        self.advise(from, purpose);

        match (sitter, id) {
            (Some(player), _) => self.seat(from, player, place),
            (None, Some(id)) if purpose == Purpose::Watch => {
                drop(self.apply(Input::Act(id, Action::Leave)))
            }
            _ => {}
        }
        if purpose != Purpose::Sit {
            self.conclude().await;
            self.show_table(from);
        }
        Ok(())
    }

    fn advise(&mut self, from: &Arc<Outbox>, purpose: Purpose) {
        let (venue, sitting) = (self.table.venue(), purpose == Purpose::Sit);
        let advisories = [
            (self.stage == Stage::New && sitting).then(|| Advisory::Opened(Arc::clone(venue))),
            (!venue.rated && sitting).then_some(Advisory::Unrated),
            (!self.server.config.is_random()).then_some(Advisory::NotRandom),
        ];
        for advisory in advisories.into_iter().flatten() {
            self.audience.tell(from, Message::Advisory(advisory));
        }
        if self.stage == Stage::New {
            self.stage = Stage::Open;
        }
    }

    /// `place` is what a closed connection left. If its seat has gone, the player watches.
    fn seat(&mut self, from: &Arc<Outbox>, player: &Arc<Player>, place: Option<(Seat, Standing)>) {
        let visiting = place.map_or(Purse::NEW, |(_, standing)| Purse { standing, ..Purse::NEW });
        let purse = self.enrol(player).unwrap_or(visiting);
        let arrival = Arrival {
            id: player.id,
            name: player.name.clone(),
            purse,
            back_to: place.map(|(seat, _)| seat),
        };
        if self.apply(Input::Sit(arrival)).is_err() {
            self.audience.tell(from, Message::Advisory(Advisory::SeatLost));
        }
    }

    /// A player who leaves gives up their seat. One who has `dropped` may come back to it.
    pub(super) async fn show_out(&mut self, from: &Arc<Outbox>, dropped: bool) {
        let Some(occupant) = self.audience.find(from) else { return };
        match occupant.player.clone() {
            Some(player) if dropped => {
                player.change_visit(self.table.venue(), |visit| {
                    visit.place = self.table.place_of(player.id)
                });
                self.feed(Input::Drop(player.id));
            }
            Some(player) => {
                player.set_visit(None);
                // A watcher has no seat to leave.
                let _ = self.apply(Input::Act(player.id, Action::Leave));
            }
            None => {}
        }
        // They still hear how their hands end, and if they are the last, the shoe's seed.
        self.conclude().await;
        if self.audience.occupants.len() == 1 {
            if self.table.is_in_round() {
                self.server.directory.note_holding(&self.table.venue().name);
            } else {
                self.feed(Input::Retire);
                self.audience.deliver();
            }
        }
        self.audience.remove(from);
    }
}
