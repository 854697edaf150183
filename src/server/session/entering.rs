//! `JOIN`, `WATCH` and `LEAVE`.

use std::sync::Arc;

use super::{Identity, Session};
use crate::game::Name;
use crate::protocol::{Code, Error, Join};
use crate::records::Key;
use crate::server::config::{check_wish, main_room};
use crate::server::directory::Directory;
use crate::server::room::{Ask, Entry, Mail, Purpose};
use crate::table::{RoomConfig, Wish};

impl Session<'_> {
    pub(super) async fn join(&mut self, Join { name, room, wish }: Join) -> Result<(), Error> {
        let (server, room) = (&self.pass.server, room.unwrap_or_else(main_room));
        let current =
            self.player().filter(|player| name.as_ref().is_none_or(|name| *name == player.name));
        let (player, claim) = match current {
            Some(player) => (Arc::clone(player), None),
            None => {
                server.players.claim(name).map(|claim| (Arc::clone(&claim.player), Some(claim)))?
            }
        };
        let key = claim.is_some().then(Key::random);
        let entry = Entry {
            player: Some(Arc::clone(&player)),
            purpose: Purpose::Sit,
            key,
            promised: false,
        };
        let open = || server.config.venue(&room, &wish);
        self.enter(&room, wish.password(), |venue| check_wish(venue, &wish), open, entry).await?;

        tracing::info!(player = %player.name, %room, "joined");

        if let Some((claim, key)) = claim.zip(key) {
            if let Some(former) = self.identity.take() {
                server.players.release(&former.player, &self.pass.outbox);
            }
            self.identity = Some(Identity { _lease: player.lease().await, player });
            claim.confirm(key.hash(), &self.pass.outbox);
        }
        Ok(())
    }

    pub(super) async fn watch(&mut self, room: Name, password: Option<&str>) -> Result<(), Error> {
        let config = &self.pass.server.config;
        let open = || {
            let closed = || {
                Error::new(
                    Code::NoSuchRoom,
                    format!("no room called {room} is open. Type ROOMS for the list"),
                )
            };
            (room == main_room())
                .then(|| config.venue(&room, &Wish::default()))
                .ok_or_else(closed)?
        };
        let entry = Entry {
            player: self.player().cloned(),
            purpose: Purpose::Watch,
            key: None,
            promised: false,
        };
        self.enter(&room, password, |_| Ok(()), open, entry).await
    }

    /// Enters the room if it is open and passes `check`, or else the one that `open` describes.
    /// Where the connection is now, it leaves only once the new room has promised it a place.
    async fn enter(
        &mut self,
        name: &Name,
        password: Option<&str>,
        check: impl FnOnce(&RoomConfig) -> Result<(), Error>,
        open: impl FnOnce() -> Result<Arc<RoomConfig>, Error>,
        entry: Entry,
    ) -> Result<(), Error> {
        let outbox = &self.pass.outbox;
        let inside = self.room.as_ref().is_some_and(|room| room.venue().name == *name);
        let must_leave = self.room.is_some() && (!inside || entry.key.is_some());
        let seat_for =
            entry.player.as_ref().map(|player| player.id).filter(|_| entry.purpose == Purpose::Sit);
        let enter = Ask::Enter(Box::new(Entry { promised: must_leave, ..entry }));
        let (first, second) =
            if must_leave { (Ask::Promise { seat_for }, Some(enter)) } else { (enter, None) };

        let may_guess = self.check_guessing();
        let unlock = |venue: &RoomConfig| {
            if !venue.settings.is_locked() || (inside && password.is_none()) {
                return Ok(());
            }
            may_guess.clone()?;
            let wrong = || {
                Error::new(
                    Code::BadPassword,
                    format!("room {name} needs its password. End the command with password=WORD"),
                )
            };
            venue.settings.admits(password).then_some(()).ok_or_else(wrong)
        };
        // The host's password guards a room that is not open yet, too.
        let open = || {
            open().and_then(|venue| {
                if venue.settings.admits(password) {
                    Ok(venue)
                } else {
                    unlock(&venue).map(|()| venue)
                }
            })
        };
        let (mail, answer) = Mail::ask(outbox, first);
        let room = Directory::send(
            &self.pass.server,
            name,
            |venue| unlock(venue).and_then(|()| check(venue)),
            open,
            mail,
        );
        let room = room.inspect_err(|error| {
            if error.code == Code::BadPassword && password.is_some() {
                self.count_wrong_guess();
            }
        })?;
        answer.await?;

        if let Some(enter) = second {
            self.leave().await;
            room.ask(outbox, enter).await?;
        }
        (self.room, self.odds) = (Some(room), None);
        Ok(())
    }

    /// Leaves the room, if there is one, and returns its name.
    pub(super) async fn leave(&mut self) -> Option<Name> {
        let room = self.room.take()?;
        self.odds = None;
        // A room that has closed is as good as left.
        let _ = room.ask(&self.pass.outbox, Ask::Leave).await;
        Some(room.venue().name.clone())
    }
}
