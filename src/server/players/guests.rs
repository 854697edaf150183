//! New guests.

use std::sync::Arc;

use super::known::Speaker;
use super::lease::Lease;
use super::player::Player;
use super::registry::{NameHold, Players};
use crate::engine::Name;
use crate::protocol::Error;
use crate::records::{Key, RoomAddress, RowId, Whereabouts};
use crate::server::clock;
use crate::server::connection::Outbox;
use crate::server::connection::admission::Origin;
use crate::server::refusing::bad_argument;
use crate::store::{Failed, Lookup, NewGuest, PlayerRecord, SshLogin};

/// Ids are set aside so many at a time, so that a `JOIN` that is refused writes nothing.
const IDS_AT_ONCE: i64 = 1024;

/// A new guest's hold on a name. Until it is stored, it changes nothing.
pub struct Claim<'a> {
    hold: NameHold<'a>,
    pub player: Arc<Player>,
    pub key: Key,
    /// A guest who has gone has this name too, and could still come back.
    pub has_namesake: bool,
}

impl Players {
    /// Claims a name for a new guest, or makes one up.
    pub async fn claim(&self, name: Option<Name>) -> Result<Claim<'_>, Error> {
        let is_stored =
            async |by| self.store.find(by, clock::moment()).await.map(|found| found.is_some());
        // As a name, it would be shown to the whole room.
        if let Some(key) = name.as_ref().and_then(|name| name.as_str().parse::<Key>().ok())
            && is_stored(Lookup::Key(key.hash())).await?
        {
            let advice = "that is a key, not a name. Type RESUME, a space, and then the key";
            return Err(bad_argument(advice));
        }
        let (row, hold) = loop {
            let row = self.next_id().await?;
            let made_up = || Name::of_person(&format!("guest{}", row.0));
            match self.hold(name.clone().unwrap_or_else(made_up)) {
                Err(_) if name.is_none() => {}
                hold => break (row, hold?),
            }
        };
        let (name, key) = (hold.name.clone(), Key::random());
        let has_namesake = is_stored(Lookup::Guest(name.clone())).await?;
        let (password, accounts, whereabouts, origin) = Default::default();
        let record = PlayerRecord {
            row,
            name,
            is_registered: false,
            key: key.hash(),
            password,
            accounts,
            whereabouts,
            origin,
        };
        Ok(Claim { hold, player: Arc::new(Player::new(record)), key, has_namesake })
    }

    fn hold(&self, name: Name) -> Result<NameHold<'_>, Error> {
        let mut state = self.state.lock();
        state.check_free(&name)?;
        state.claimed.insert(name.clone());
        Ok(NameHold { players: self, name })
    }

    async fn next_id(&self) -> Result<RowId, Failed> {
        let mut ids = self.ids.lock().await;
        if ids.is_empty() {
            let RowId(first) = self.metrics.commit(self.store.reserve_ids(IDS_AT_ONCE)).await?;
            *ids = first..first + IDS_AT_ONCE;
        }
        ids.start += 1;
        Ok(RowId(ids.start - 1))
    }
}

impl Claim<'_> {
    /// Before anyone is told the key.
    pub async fn store(
        &self,
        room: RoomAddress,
        origin: Option<Origin>,
        ssh: Option<SshLogin>,
    ) -> Result<(), Failed> {
        let (players, key) = (self.hold.players, self.key.hash());
        let origin = origin.map(|origin| origin.to_string());
        let guest = NewGuest { row: self.player.row, name: self.player.name(), key, origin, ssh };
        let at = Whereabouts { room: Some(room), ..Whereabouts::default() };
        players.metrics.commit(players.store.add_guest(guest, at)).await
    }

    /// Makes `outbox` the guest's connection. It comes before the key is told, which another
    /// connection may use at once.
    pub fn confirm(self, outbox: &Arc<Outbox>) -> Lease {
        let known = &mut self.hold.players.state.lock().known;
        known.insert(&self.player);
        known.connect(&self.player, Speaker { outbox: Arc::clone(outbox), tab: None });
        self.player.next_lease().at_once()
    }
}
