//! One player, as shared between their connection and the rooms that hold their hands.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{self, MutexGuard, OwnedMutexGuard};
use tokio::time::Instant;

use crate::game::{Name, PlayerId};
use crate::games::Preset;
use crate::protocol::RoomConfig;
use crate::records::Account;
use crate::store::RowId;
use crate::table::{Place, Wallet};

pub struct Player {
    pub id: PlayerId,
    pub name: Name,
    state: Mutex<State>,
    settling: sync::Mutex<()>,
    lease: Arc<sync::Mutex<()>>,
}

struct State {
    row: Option<RowId>,
    /// When they were last a guest, if that was since they came into memory.
    guest_until: Option<Instant>,
    /// As settled, and for a registered player, as on disk.
    wallet: Wallet,
    visit: Option<Visit>,
}

/// The room that a player is in, or was in when their connection closed.
#[derive(Clone)]
pub struct Visit {
    pub room: Arc<RoomConfig>,
    /// What a closed connection left.
    pub place: Option<Place>,
}

impl Player {
    pub(super) fn new(
        id: PlayerId,
        name: Name,
        row: Option<RowId>,
        accounts: Vec<(Preset, Account)>,
    ) -> Self {
        let state = Mutex::new(State {
            row,
            guest_until: None,
            wallet: Wallet::new(accounts),
            visit: None,
        });
        Self { id, name, state, settling: sync::Mutex::new(()), lease: Arc::default() }
    }

    /// Held by the connection that speaks for this player. Waiting for it lets an older
    /// connection finish its last command.
    pub async fn lease(&self) -> OwnedMutexGuard<()> {
        Arc::clone(&self.lease).lock_owned().await
    }

    /// Held from reading an account, through storing its new value, to setting it.
    pub async fn settling(&self) -> MutexGuard<'_, ()> {
        self.settling.lock().await
    }

    /// The player's row in the store, if they are registered.
    pub fn row(&self) -> Option<RowId> {
        self.state.lock().row
    }

    pub(super) fn set_row(&self, row: RowId) {
        let mut state = self.state.lock();
        if state.row.replace(row).is_none() {
            state.guest_until = Some(Instant::now());
        }
    }

    pub fn registered_after(&self, time: Instant) -> bool {
        self.state.lock().guest_until.is_some_and(|until| until > time)
    }

    pub fn wallet<T>(&self, change: impl FnOnce(&mut Wallet) -> T) -> T {
        change(&mut self.state.lock().wallet)
    }

    pub fn visit(&self) -> Option<Visit> {
        self.state.lock().visit.clone()
    }

    pub fn set_visit(&self, visit: Option<Visit>) {
        self.state.lock().visit = visit;
    }

    /// Changes the player's visit, if it is to this very room.
    pub fn change_visit(&self, room: &Arc<RoomConfig>, change: impl FnOnce(&mut Visit)) {
        if let Some(visit) =
            self.state.lock().visit.as_mut().filter(|visit| Arc::ptr_eq(&visit.room, room))
        {
            change(visit);
        }
    }
}
