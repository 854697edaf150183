//! `JOIN`, `WATCH` and `LEAVE`.

use std::sync::Arc;

use super::Session;
use crate::engine::Name;
use crate::protocol::{Code, Error, Join, RoomConfig, RoomOptions};
use crate::records::Key;
use crate::server::config::main_room;
use crate::server::rooms::{Entry, Purpose, Step};

impl Session<'_> {
    pub(super) async fn join(&mut self, Join { name, room, options }: Join) -> Result<(), Error> {
        let (services, room) = (self.services, room.unwrap_or_else(main_room));
        self.wait_out_noise(services.directory.find(&room).as_ref()).await?;
        let name = name.or_else(|| self.default_name());
        let current =
            self.player().filter(|player| name.as_ref().is_none_or(|name| *name == player.name));
        let (player, claim) = match current {
            Some(player) => (Arc::clone(player), None),
            None => self.claim(name).map(|claim| (Arc::clone(&claim.player), Some(claim)))?,
        };
        let key = claim.is_some().then(Key::random);
        let entry = Entry::new(Some(Arc::clone(&player)), Purpose::Sit, self.permit.origin());
        let entry = Entry { key, options: options.clone(), ..entry };
        let open = || services.config.room(&room, &options);
        let check = |config: &RoomConfig| services.config.check_options(config, &options);
        let entered = self.enter(&room, options.password(), check, open, entry).await;
        entered.map_err(|refusal| self.point_elsewhere(refusal, &player.name, &room))?;
        if self.permit.may_log() {
            tracing::info!(player = %player.name, %room, "joined");
        }

        if let Some((claim, key)) = claim.zip(key) {
            self.become_guest(claim, key);
        }
        Ok(())
    }

    /// When a public room cannot seat a newcomer, the refusal names one that can.
    fn point_elsewhere(&self, refusal: Error, player: &Name, room: &Name) -> Error {
        let problem = match (refusal.code, self.services.config.public_settings(room)) {
            (Code::RoomFull, Some(_)) => "is full",
            (Code::BadPassword, Some(usual)) if !usual.has_password() => {
                "was opened with a password"
            }
            (Code::RulesDiffer, Some(usual))
                if self
                    .services
                    .directory
                    .find(room)
                    .is_some_and(|open| open.config().settings.rules != usual.rules) =>
            {
                "was opened with other rules"
            }
            _ => return refusal,
        };
        let other = self.services.directory.alternative_to(room);
        let message =
            format!("room {room} {problem}. For a free seat, type: JOIN {player} {other}");
        Error { message, ..refusal }
    }

    pub(super) async fn watch(&mut self, room: Name, password: Option<&str>) -> Result<(), Error> {
        let config = &self.services.config;
        let open = || {
            let closed = || {
                Error::new(
                    Code::NoSuchRoom,
                    format!("no room called {room} is open. Type ROOMS for the list"),
                )
            };
            (room == main_room())
                .then(|| config.room(&room, &RoomOptions::default()))
                .ok_or_else(closed)?
        };
        let entry = Entry::new(self.player().cloned(), Purpose::Watch, self.permit.origin());
        self.enter(&room, password, |_| Ok(()), open, entry).await
    }

    /// Enters the room if it is open and passes `check`, or else the one that `open` describes.
    /// Where the connection is now, it leaves only once the new room has reserved a place for it.
    async fn enter(
        &mut self,
        name: &Name,
        password: Option<&str>,
        check: impl FnOnce(&RoomConfig) -> Result<(), Error>,
        open: impl FnOnce() -> Result<Arc<RoomConfig>, Error>,
        entry: Entry,
    ) -> Result<(), Error> {
        let inside = self.room.as_ref().is_some_and(|room| room.config().name == *name);
        let is_somewhere = self.room.is_some() || self.attempt.is_some();
        let must_leave = is_somewhere && (!inside || entry.key.is_some());
        let id = entry.player.as_ref().map_or(self.id(), |player| player.id);
        let seat_for = (entry.purpose == Purpose::Sit).then_some(id);
        let reserve = Step::Reserve { seat_for, player: entry.player.clone() };
        let enter = self.passage(id, Step::Enter(Entry { reserved: must_leave, ..entry }));
        let (first, second) = if must_leave {
            (self.passage(self.id(), reserve), Some(enter))
        } else {
            (enter, None)
        };

        let may_guess = self.check_guessing();
        let unlock = |config: &RoomConfig| {
            if !config.settings.has_password() || (inside && password.is_none()) {
                return Ok(());
            }
            may_guess.clone()?;
            let wrong = || {
                let message = match password {
                    Some(_) => {
                        format!("that is the wrong password for room {name}. Letter case matters")
                    }
                    None => format!(
                        "room {name} needs its password. End the command with password=WORD"
                    ),
                };
                Error::new(Code::BadPassword, message)
            };
            config.settings.admits(password).then_some(()).ok_or_else(wrong)
        };
        // The host's password guards a room that is not open yet, too.
        let open = || {
            open().and_then(|config| {
                if config.settings.admits(password) {
                    Ok(config)
                } else {
                    unlock(&config).map(|()| config)
                }
            })
        };
        let (request, answer) = first.request();
        let check = |config: &Arc<RoomConfig>| unlock(config).and_then(|()| check(config));
        let room = self.services.directory.send(name, check, open, request);
        let room = room.inspect_err(|error| {
            if error.code == Code::BadPassword && password.is_some() {
                self.count_wrong_guess();
            }
        })?;
        answer.await?;

        if let Some(enter) = second {
            self.leave().await;
            room.pass(enter).await?;
        }
        self.room = Some(room);
        Ok(())
    }

    /// Leaves the room, if there is one, and returns its name.
    pub(super) async fn leave(&mut self) -> Option<Name> {
        let Some(room) = self.room.take() else { return self.leave_attempt() };

        // A room that has closed is as good as left.
        let _ = room.pass(self.passage(self.id(), Step::Leave)).await;
        Some(room.config().name.clone())
    }
}
