//! What outlasts a room: on disk if it is kept, or else with those who were cut off from it.

use super::Room;
use super::owner::not_allowed;
use super::roster::Member;
use crate::engine::{Name, PlayerId};
use crate::protocol::{Code, Error, NoticeCode, RoomOptions};
use crate::records::{KeptRoom, RowId, Standings};
use crate::server::room_state::{Keepsake, Ownership, Person, RoomState};
use crate::store::{Failed, NotKept, Update};
use crate::table::{Deal, Input};

/// A room with longer standings leaves no keepsake, so that those who have gone hold little memory.
const KEEPSAKE_ROWS: usize = 32;

impl Room {
    pub(super) fn state(&self) -> RoomState {
        let (standings, paused) = (self.table.standings().clone(), self.table.is_paused());
        RoomState { ownership: self.ownership.clone(), standings, paused }
    }

    pub(super) fn restore(&mut self, RoomState { ownership, standings, paused }: RoomState) {
        self.ownership = ownership;
        self.table.set_standings(standings);
        self.feed(Input::Pause(paused));
    }

    pub(super) fn is_kept(&self) -> bool {
        self.ownership.as_ref().is_some_and(|ownership| ownership.kept)
    }

    /// Before anyone enters a kept room, its owner and standings are brought back.
    pub(super) async fn recall_kept(&mut self) -> Result<(), Error> {
        let name = self.table.config().name.clone();
        if let Some(row) = self.directory.keeper_of(&name).filter(|_| self.ownership.is_none()) {
            let standings = self.directory.store.standings(name).await?;
            let owner = Person { row: Some(row), ..Person::default() };
            let ownership = Some(Ownership { kept: true, ..Ownership::of(owner) });
            self.restore(RoomState { ownership, standings, paused: false });
        }
        Ok(())
    }

    /// For the first to enter. `options` are those of their `JOIN`.
    pub(super) fn open_for(
        &mut self,
        id: PlayerId,
        keepsake: Option<Keepsake>,
        options: Option<&RoomOptions>,
    ) {
        let name = self.table.config().name.clone();
        if self.ownership.is_some() {
            let sentence =
                format!("Room {name} has been kept as it was. STANDINGS shows who leads.");
            return self.tell(id, NoticeCode::Kept.saying(sentence));
        }
        if let Some(state) = keepsake.as_ref().and_then(|keepsake| keepsake.lock().take()) {
            self.keepsake = keepsake;
            return self.restore(state);
        }
        if self.directory.config.public_settings(&name).is_none() {
            self.ownership = self.roster.get(id).map(Member::person).map(Ownership::of);
        }
        if let Some(options) = options {
            self.brief_opener(id, options);
        }
    }

    pub(super) fn leave_keepsake(&self) {
        let is_small = self.table.standings().rows.len() <= KEEPSAKE_ROWS;
        if let Some(keepsake) = &self.keepsake {
            *keepsake.lock() = (is_small && !self.is_kept()).then(|| self.state());
        }
    }

    /// Someone who stands in can make the room theirs, unless its owner is likely to be back.
    pub(super) async fn keep(&mut self, id: PlayerId) -> Result<(), Error> {
        let (is_owner, person) =
            (self.is_owner(id), self.roster.get(id).map(Member::person).unwrap_or_default());
        let Ownership { kept, owner_dropped, .. } = *self.owned()?;
        if !is_owner && (kept || owner_dropped) {
            return Err(standing_in());
        }
        let guest = || {
            Error::new(
                Code::NotRegistered,
                "only a registered player can keep a room. First type PASSWORD and a word, or REGISTER",
            )
        };
        let row = person.row.ok_or_else(guest)?;
        if !kept {
            self.store_as_kept(row).await?;
        }
        let ownership = self.owned()?;
        (ownership.owner, ownership.kept) = (person, true);
        Ok(())
    }

    pub(super) async fn store_as_kept(&self, owner: RowId) -> Result<(), Error> {
        let room = self.as_kept(owner);
        let stored = self.directory.store.keep_room(room, self.table.standings().clone());
        self.directory.metrics.commit(stored).await?.map_err(|refusal| match refusal {
            NotKept::OwnerHasEnough => {
                not_allowed("a player can keep three rooms. Type KEEP OFF in another first")
            }
            NotKept::ServerHasEnough => {
                Error::new(Code::ServerFull, "the server can keep no more rooms")
            }
            NotKept::NoSuchOwner => Error::new(Code::NotRegistered, "that player has been deleted"),
        })?;
        self.directory.keep(self.table.config(), Some(owner));
        Ok(())
    }

    fn as_kept(&self, owner: RowId) -> KeptRoom {
        let (name, settings) = (self.table.config().name.clone(), &self.table.config().settings);
        KeptRoom { name, settings: settings.to_string(), password: settings.password_hash(), owner }
    }

    pub(super) async fn release(&mut self, id: PlayerId) -> Result<(), Error> {
        if self.is_kept() {
            self.is_owner(id).then_some(()).ok_or_else(standing_in)?;
            let (directory, room) = (&self.directory, self.table.config());
            directory.metrics.commit(directory.store.release_room(room.name.clone())).await?;
            directory.keep(room, None);
            self.owned()?.kept = false;
        }
        Ok(())
    }

    /// Stores a kept room's round together with its players' accounts.
    pub(super) async fn save_kept(&self, updates: Vec<Update>, deal: &Deal) -> Result<(), Failed> {
        let (store, room, played) =
            (&self.directory.store, self.table.config(), self.table.standings().played);
        if let Some(owner) = self.directory.keeper_of(&room.name).filter(|_| played == 0) {
            // The last match's rows make way.
            let _ = store.keep_room(self.as_kept(owner), Standings::default()).await?;
        }
        let rows = self.table.rows_after(deal).zip(&deal.lineup.0).filter_map(|(mut row, who)| {
            row.player = self.roster.player(who.id).and_then(|player| player.row());
            if let Some((_, new)) = self.renames.iter().find(|(old, _)| *old == row.name) {
                row.name = new.clone()?;
            }
            Some(row)
        });
        let changed = Standings { played: played.saturating_add(1), rows: rows.collect() };
        self.directory.metrics.commit(store.save_in_room(updates, room.name.clone(), changed)).await
    }

    /// Follows a change of name, or with no new one, forgets a deleted player.
    pub(super) fn rename(&mut self, old: &Name, new: Option<Name>) {
        if let Some(ownership) = &mut self.ownership {
            ownership.kept = self.directory.keeper_of(&self.table.config().name).is_some();
            let people = ownership
                .visitors
                .iter_mut()
                .chain(&mut ownership.kicked)
                .chain([&mut ownership.owner]);
            people
                .filter(|person| person.is_called(old))
                .for_each(|person| person.name.clone_from(&new));
        }
        if self.table.deal().is_some_and(|deal| deal.lineup.0.iter().any(|who| who.name == *old)) {
            self.renames.push((old.clone(), new));
        } else {
            self.table.rename(old, new);
        }
    }

    pub(super) fn finish_renames(&mut self) {
        self.renames.drain(..).for_each(|(old, new)| self.table.rename(&old, new));
    }
}

fn standing_in() -> Error {
    not_allowed("you only stand in for this room's owner. Ask them when they are back")
}
