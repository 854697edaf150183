//! One player, as shared between their connection and the rooms that hold their hands. It is a
//! copy of their record in the store.

use std::net::IpAddr;

use parking_lot::{Mutex, MutexGuard};
use tokio::sync;
use tokio::time::Instant;

use super::decisions::Decisions;
use super::lease::{Line, NextLease};
use crate::engine::{Chips, Name, PlayerId, RoundResult};
use crate::games::Preset;
use crate::protocol::{Message, NoticeCode};
use crate::records::{Account, KeyHash, RoomAddress, RoomKey, RowId, Tally};
use crate::server::connection::IgnoreList;
use crate::store::PlayerRecord;
use crate::table::Wallet;

/// A guest has something to lose after this many rounds, or once they are this far ahead.
const ROUNDS_WORTH_KEEPING: u8 = 10;
const WINNINGS_WORTH_KEEPING: Chips = Chips::whole(100);

pub struct Player {
    pub id: PlayerId,
    pub row: RowId,
    pub decisions: Decisions,
    state: Mutex<State>,
    settling: sync::Mutex<()>,
}

struct State {
    name: Name,
    is_registered: bool,
    key: KeyHash,
    /// As settled.
    wallet: Wallet,
    /// The room that they are in, or were in when their connection closed.
    room: Option<RoomAddress>,
    /// How this visit to it has gone.
    tally: Tally,
    /// Where they last came from.
    address: Option<IpAddr>,
    /// In any room, since they came into memory.
    rounds: u8,
    has_had_tip: bool,
    /// When they were last a guest, if that was since they came into memory.
    guest_until: Option<Instant>,
    /// Waits here between one connection and the next.
    ignored: IgnoreList,
    leases: Line,
}

impl Player {
    pub(super) fn new(record: PlayerRecord) -> Self {
        let PlayerRecord { row, name, is_registered, key, accounts, whereabouts, origin, .. } =
            record;
        let state = Mutex::new(State {
            name,
            is_registered,
            key,
            wallet: Wallet::new(accounts),
            room: whereabouts.room,
            tally: Tally::ZERO,
            address: origin.and_then(|origin| origin.parse().ok()),
            rounds: 0,
            has_had_tip: false,
            guest_until: None,
            ignored: IgnoreList::stored(&whereabouts.ignored),
            leases: Line::default(),
        });
        let (decisions, settling) = Default::default();
        Self { id: row.into(), row, decisions, state, settling }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    pub fn name(&self) -> Name {
        self.state().name.clone()
    }

    pub(super) fn set_name(&self, name: Name) {
        self.state().name = name;
    }

    pub fn key(&self) -> KeyHash {
        self.state().key
    }

    pub(super) fn set_key(&self, key: KeyHash) {
        self.state().key = key;
    }

    pub(super) fn next_lease(&self) -> NextLease {
        self.state().leases.join()
    }

    /// Held from reading an account, through storing its new value, to setting it.
    pub async fn settling(&self) -> sync::MutexGuard<'_, ()> {
        self.settling.lock().await
    }

    /// Their row, unless they are a guest.
    pub fn registered(&self) -> Option<RowId> {
        self.state().is_registered.then_some(self.row)
    }

    pub(super) fn register(&self) {
        let mut state = self.state();
        (state.is_registered, state.guest_until) = (true, Some(Instant::now()));
    }

    pub fn registered_after(&self, time: Instant) -> bool {
        self.state().guest_until.is_some_and(|until| until > time)
    }

    pub fn wallet<T>(&self, change: impl FnOnce(&mut Wallet) -> T) -> T {
        change(&mut self.state().wallet)
    }

    pub fn account(&self, game: Preset) -> Account {
        self.state().wallet.account(game)
    }

    /// Whether forgetting them would lose a result, or a bet.
    pub fn has_played(&self) -> bool {
        let state = self.state();
        state.rounds > 0 || state.wallet.rounds() > 0 || state.wallet.has_stake()
    }

    /// Notes a settled round. The first time that a guest has something to lose, it returns a tip.
    pub fn count_round(&self, room: &RoomKey, result: RoundResult) -> Option<Message> {
        let state = &mut *self.state();
        state.rounds = state.rounds.saturating_add(1);
        if state.room.as_ref().is_some_and(|own| own.key == *room) {
            state.tally = state.tally.after(result);
        }
        if state.is_registered || state.has_had_tip {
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

    pub fn ignored(&self) -> IgnoreList {
        self.state().ignored.clone()
    }

    pub fn keep_ignored(&self, ignored: IgnoreList) {
        self.state().ignored = ignored;
    }

    pub fn address(&self) -> Option<IpAddr> {
        self.state().address
    }

    pub fn set_address(&self, address: IpAddr) {
        self.state().address = Some(address);
    }

    pub fn room(&self) -> Option<RoomAddress> {
        self.state().room.clone()
    }

    /// Another room begins another visit. Returns how the last one went.
    pub fn move_to(&self, room: Option<RoomAddress>) -> Tally {
        let state = &mut *self.state();
        let is_same = std::mem::replace(&mut state.room, room) == state.room;
        if is_same { state.tally } else { std::mem::take(&mut state.tally) }
    }
}
