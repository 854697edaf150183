//! `JOIN`, `WATCH` and `LEAVE`.

use std::sync::Arc;

use futures::FutureExt;

use super::{Identity, Session};
use crate::engine::Name;
use crate::protocol::{Code, Error, Join, Mode, RoomOptions};
use crate::records::{Key, Password, RoomKey};
use crate::server::config::main_room;
use crate::server::players::{Claim, Player};
use crate::server::refusing::{not_allowed, require};
use crate::server::rooms::{Halt, Knock, Purpose, Request, Reservation, Visitor};
use crate::server::{clock, limits};

impl Session<'_> {
    pub(super) async fn join(&mut self, join: Join) -> Result<(), Error> {
        let Join { name, room, options } = self.as_meant(join).await?;
        let room = room.unwrap_or_else(main_room);
        self.wait_out_noise(self.services.directory.find(&room).as_ref()).await?;
        let name = name.or_else(|| self.default_name());
        let is_own =
            |player: &&Arc<Player>| name.as_ref().is_none_or(|name| *name == player.name());
        match self.player().filter(is_own) {
            Some(_) => self.enter(&room, Purpose::Sit, options).await?,
            None => self.enter_as_guest(self.claim(name).await?, &room, options).await?,
        }
        if let Some(player) = self.player().filter(|_| self.permit.may_log()) {
            tracing::info!(player = %player.name(), %room, "joined");
        }
        Ok(())
    }

    /// A registered player who types another name first has likelier left out their own.
    async fn as_meant(&self, join: Join) -> Result<Join, Error> {
        let player = self.player().filter(|player| player.registered().is_some());
        let both = player.zip(join.name.as_ref()).filter(|(own, word)| own.name() != **word);
        let Some((player, word)) = both else { return Ok(join) };
        let game = join.room.as_ref().map(|game| game.as_str().parse()).transpose();
        if let (Ok(game), None) = (game, join.options.game) {
            let stored = self.services.store.room(RoomKey::private(word), clock::moment()).await?;
            let is_public = self.services.config.public_settings(word).is_some();
            if is_public || stored.is_some_and(|room| room.member(player.id).is_some()) {
                let options = RoomOptions { game, ..join.options };
                return Ok(Join { name: None, room: join.name, options });
            }
        }
        // A program means what it sends.
        if self.permit.outbox.with_reader(|reader| reader.mode == Mode::Json) {
            return Ok(join);
        }
        let own = player.name();
        let message = format!(
            "you are {own}. For room {word}, type JOIN {own} {word}. To be someone else, connect again"
        );
        Err(not_allowed(message))
    }

    /// The connection leaves where it is only once the new room has reserved a place for it.
    pub(super) async fn enter(
        &mut self,
        name: &Name,
        purpose: Purpose,
        options: RoomOptions,
    ) -> Result<(), Error> {
        let reservation =
            self.knock(name, self.visitor(self.player(), None), purpose, options).await?;
        let address = Some(reservation.address.clone());
        if let Some(player) = self.player().filter(|player| player.room() != address) {
            self.services.players.store_whereabouts(player, address, false).await?;
        }
        if self.room_name().as_ref() != Some(name) {
            self.leave().await;
        }
        self.room = Some(reservation.enter().await?);
        Ok(())
    }

    async fn enter_as_guest(
        &mut self,
        claim: Claim<'_>,
        name: &Name,
        options: RoomOptions,
    ) -> Result<(), Error> {
        let (player, key, has_namesake) =
            (Arc::clone(&claim.player), claim.key, claim.has_namesake);
        let reservation =
            self.knock(name, self.visitor(Some(&player), Some(key)), Purpose::Sit, options).await?;
        claim.store(reservation.address.clone(), self.permit.origin(), self.ssh_login()).await?;
        self.leave().await;
        self.leave_behind().await;
        self.identity =
            Some(Identity { player, key: Some(key), _lease: claim.confirm(&self.permit.outbox) });
        match reservation.enter().await {
            Ok(room) => self.room = Some(room),
            // Nobody has been told of the guest.
            Err(refusal) => return self.let_go().map(|()| Err(refusal)).await,
        }
        if let Some(name) = self.player().map(|player| player.name()).filter(|_| has_namesake) {
            self.tip(&format!(
                "This is a fresh start. If the last {name} was you, RESUME with your old key brings back what you left."));
        }
        Ok(())
    }

    /// Gives up the player for a new name. One connection cannot fill the store with guests.
    async fn leave_behind(&mut self) {
        let guest = self.player().filter(|own| own.registered().is_none());
        let guest = guest.map(|own| (own.has_played(), own.row));
        self.let_go().await;
        let Some(guest) = guest else { return };
        let behind = &mut self.allowances().left_behind;
        behind.push(guest);
        if behind.len() > limits::GUESTS_OF_CONNECTION {
            behind.sort_unstable();
            let (_, least_missed) = behind.remove(0);
            let _ = self.services.store.expire(least_missed).await;
        }
    }

    pub(super) fn visitor(&self, player: Option<&Arc<Player>>, new_key: Option<Key>) -> Visitor {
        Visitor {
            id: player.map_or(self.id(), |player| player.id),
            player: player.cloned(),
            new_key,
            former: self.id(),
            outbox: Arc::clone(&self.permit.outbox),
            origin: self.permit.origin(),
            connection: self.mark,
            public_key: self.public_key(),
        }
    }

    /// Knocks, and does whatever work on a password the room asks for.
    pub(super) async fn knock(
        &mut self,
        room: &Name,
        visitor: Visitor,
        purpose: Purpose,
        options: RoomOptions,
    ) -> Result<Reservation, Error> {
        let typed = Password::of_room(options.password.as_deref().unwrap_or_default());
        let mut knock = Knock { visitor, purpose, options, proven: None, hashed: None };
        loop {
            match self.services.directory.knock(room, knock.clone()).await {
                Ok(reservation) => return Ok(reservation),
                Err(Halt::Refused(refusal)) => return Err(refusal),
                Err(Halt::Hash) => knock.hashed = Some(self.hash(typed.clone()).await?),
                Err(Halt::Verify(hash)) => {
                    let is_right = self.try_password(typed.clone(), Some(&hash)).await?;
                    let why =
                        format!("that is the wrong password for room {room}. Letter case matters");
                    require(is_right, Code::BadPassword, why)?;
                    knock.proven = Some(hash);
                }
            }
        }
    }

    /// Leaves the room, if there is one, and returns its name.
    pub(super) async fn leave(&mut self) -> Option<Name> {
        let Some(room) = self.room.take() else { return self.leave_attempt() };
        // A room that has closed is as good as left.
        let _ = room.ask(|done| Request::Leave(self.id(), done)).await;
        Some(room.name())
    }
}
