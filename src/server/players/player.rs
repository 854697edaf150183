//! One player, as shared between their connection and the rooms that hold their hands.

use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};
use tokio::sync;
use tokio::time::Instant;

use super::lease::{Line, NextLease};
use crate::engine::{Chips, Name, PlayerId};
use crate::games::Preset;
use crate::protocol::{Message, NoticeCode, RoomConfig};
use crate::records::{Account, Fingerprint, Key, RowId, Tally};
use crate::server::connection::IgnoreList;
use crate::server::players::decisions::Decisions;
use crate::server::room_state::Keepsake;
use crate::table::{Place, Wallet};

/// A guest has something to lose after this many rounds, or once they are this far ahead.
const ROUNDS_WORTH_KEEPING: u8 = 10;
const WINNINGS_WORTH_KEEPING: Chips = Chips::whole(100);

/// A rename makes another of these, which shares all but the name.
#[derive(Clone)]
pub struct Player {
    pub id: PlayerId,
    pub name: Name,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    decisions: Decisions,
    settling: sync::Mutex<()>,
}

#[derive(Default)]
struct State {
    row: Option<RowId>,
    /// As settled, and for a registered player, as on disk.
    wallet: Wallet,
    visit: Option<Visit>,
    /// Where they last came from.
    address: Option<IpAddr>,
    /// In any room, since they came into memory.
    rounds: u8,
    has_had_tip: bool,
    leases: Line,
    extras: Option<Box<Extras>>,
}

/// What few players have, and so takes no memory until it is set.
#[derive(Default)]
struct Extras {
    /// When they were last a guest, if that was since they came into memory.
    guest_until: Option<Instant>,
    new_name: Option<Name>,
    /// Waits here between one connection and the next.
    ignored: IgnoreList,
    /// The SSH key that a guest came with, and the key that it stands in for after a drop.
    joined_with: Option<(Fingerprint, Key)>,
}

/// The room that a player is in, or was in when their connection closed.
#[derive(Clone)]
pub struct Visit {
    pub room: Arc<RoomConfig>,
    /// What they left when they lost their seat, by a closed connection or by being idle.
    pub place: Option<Box<Place>>,
    pub tally: Tally,
    /// Set once their connection has closed.
    pub keepsake: Option<Keepsake>,
}

impl Visit {
    pub fn to(room: Arc<RoomConfig>) -> Self {
        Self { room, place: None, tally: Tally::ZERO, keepsake: None }
    }
}

impl Player {
    pub(super) fn new(
        id: PlayerId,
        name: Name,
        row: Option<RowId>,
        accounts: Vec<(Preset, Account)>,
    ) -> Self {
        let state = State { row, wallet: Wallet::new(accounts), ..State::default() };
        let shared = Arc::new(Shared { state: Mutex::new(state), ..Shared::default() });
        Self { id, name, shared }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.shared.state.lock()
    }

    fn extra<T>(&self, look: impl FnOnce(&mut Extras) -> Option<T>) -> Option<T> {
        self.state().extras.as_deref_mut().and_then(look)
    }

    pub fn decisions(&self) -> &Decisions {
        &self.shared.decisions
    }

    pub fn joined_with(&self) -> Option<(Fingerprint, Key)> {
        self.extra(|extras| extras.joined_with)
    }

    pub fn note_joining_with(&self, public_key: Fingerprint, key: Key) {
        self.state().extras.get_or_insert_default().joined_with.get_or_insert((public_key, key));
    }

    pub(super) fn rename(&self, name: Name) -> Arc<Self> {
        self.state().extras.get_or_insert_default().new_name = Some(name.clone());
        Arc::new(Self { name, ..self.clone() })
    }

    /// The same player under their new name, if this one is out of date.
    pub fn renamed(&self) -> Option<Arc<Self>> {
        let name = self.extra(|extras| extras.new_name.clone())?;
        (name.as_str() != self.name.as_str()).then(|| Arc::new(Self { name, ..self.clone() }))
    }

    pub(super) fn next_lease(&self) -> NextLease {
        self.state().leases.join()
    }

    /// Held from reading an account, through storing its new value, to setting it.
    pub async fn settling(&self) -> sync::MutexGuard<'_, ()> {
        self.shared.settling.lock().await
    }

    /// The player's row in the store, if they are registered.
    pub fn row(&self) -> Option<RowId> {
        self.state().row
    }

    pub(super) fn set_row(&self, row: RowId) {
        let mut state = self.state();
        if state.row.replace(row).is_none() {
            state.extras.get_or_insert_default().guest_until = Some(Instant::now());
        }
    }

    pub fn registered_after(&self, time: Instant) -> bool {
        self.extra(|extras| extras.guest_until).is_some_and(|until| until > time)
    }

    pub fn wallet<T>(&self, change: impl FnOnce(&mut Wallet) -> T) -> T {
        change(&mut self.state().wallet)
    }

    /// Whether forgetting them would lose a result, or a bet.
    pub(super) fn has_played(&self) -> bool {
        let state = self.state();
        state.rounds > 0 || state.wallet.rounds() > 0 || state.wallet.has_stake()
    }

    /// Notes a settled round. The first time that a guest has something to lose, it returns a tip.
    pub fn count_round(&self) -> Option<Message> {
        let state = &mut *self.state();
        state.rounds = state.rounds.saturating_add(1);
        if state.row.is_some() || state.has_had_tip {
            return None;
        }
        let is_ahead = |(_, account): &(Preset, Account)| {
            account.standing.chips >= Chips::BUY_IN + WINNINGS_WORTH_KEEPING
        };
        state.has_had_tip =
            state.rounds >= ROUNDS_WORTH_KEEPING || state.wallet.accounts().iter().any(is_ahead);
        let tip = "Tip: keep your name and winnings with PASSWORD and a secret word, or REGISTER.";
        state.has_had_tip.then(|| NoticeCode::Tip.saying(tip))
    }

    pub fn keep_ignored(&self, ignored: IgnoreList) {
        self.state().extras.get_or_insert_default().ignored = ignored;
    }

    pub fn take_ignored(&self) -> IgnoreList {
        self.extra(|extras| Some(std::mem::take(&mut extras.ignored))).unwrap_or_default()
    }

    pub fn address(&self) -> Option<IpAddr> {
        self.state().address
    }

    pub fn set_address(&self, address: IpAddr) {
        self.state().address = Some(address);
    }

    pub fn visit(&self) -> Option<Visit> {
        self.state().visit.clone()
    }

    pub fn set_visit(&self, visit: Option<Visit>) {
        self.state().visit = visit;
    }

    /// Changes the player's visit, if it is to this very room.
    pub fn change_visit(&self, room: &Arc<RoomConfig>, change: impl FnOnce(&mut Visit)) {
        if let Some(visit) =
            self.state().visit.as_mut().filter(|visit| Arc::ptr_eq(&visit.room, room))
        {
            change(visit);
        }
    }
}
