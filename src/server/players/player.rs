//! One player, as shared between their connection and the rooms that hold their hands.

use std::sync::Arc;

use tokio::sync::{Mutex, MutexGuard, OwnedMutexGuard};

use crate::game::{Chips, Name, Seat, Standing};
use crate::games::Preset;
use crate::records::Account;
use crate::server::Lock;
use crate::store::RowId;
use crate::table::{PlayerId, Purse, RoomConfig};

pub struct Player {
    pub id: PlayerId,
    pub name: Name,
    books: Lock<Books>,
    settling: Mutex<()>,
    lease: Arc<Mutex<()>>,
}

#[derive(Default)]
struct Books {
    row: Option<RowId>,
    /// As settled, and for a registered player, as on disk.
    accounts: Vec<(Preset, Account)>,
    /// The part of the casino account's chips that is on tables.
    staked: Chips,
    visit: Option<Visit>,
}

/// The room that a player is in, or was in when their connection closed.
#[derive(Clone)]
pub struct Visit {
    pub venue: Arc<RoomConfig>,
    /// The seat that a closed connection left, and the standing that went with it.
    pub place: Option<(Seat, Standing)>,
}

impl Player {
    pub(super) fn new(
        id: PlayerId,
        name: Name,
        row: Option<RowId>,
        accounts: Vec<(Preset, Account)>,
    ) -> Self {
        let books = Lock::new(Books { row, accounts, ..Books::default() });
        Self { id, name, books, settling: Mutex::new(()), lease: Arc::default() }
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
        self.books.lock().row
    }

    pub(super) fn set_row(&self, row: RowId) {
        self.books.lock().row = Some(row);
    }

    pub fn accounts(&self) -> Vec<(Preset, Account)> {
        self.books.lock().accounts.clone()
    }

    pub fn account(&self, game: Preset) -> Account {
        self.books.lock().account(game)
    }

    pub fn set_account(&self, game: Preset, account: Account) {
        let accounts = &mut self.books.lock().accounts;
        accounts.retain(|(known, _)| *known != game);
        accounts.reserve_exact(1);
        accounts.push((game, account));
    }

    /// Rated rounds in all games.
    pub fn rounds(&self) -> u32 {
        self.books
            .lock()
            .accounts
            .iter()
            .fold(0, |sum, (_, account)| sum.saturating_add(account.standing.rounds))
    }

    /// What the player has for a rated table, where they have already staked `here`.
    pub fn purse(&self, game: Preset, here: Chips) -> Purse {
        let books = self.books.lock();
        Purse { standing: books.account(game).standing, tied_up: books.staked.saturating_sub(here) }
    }

    /// One table's share of the staked chips has changed.
    pub fn restake(&self, before: Chips, after: Chips) {
        let staked = &mut self.books.lock().staked;
        *staked = staked.saturating_sub(before) + after;
    }

    pub fn visit(&self) -> Option<Visit> {
        self.books.lock().visit.clone()
    }

    pub fn set_visit(&self, visit: Option<Visit>) {
        self.books.lock().visit = visit;
    }

    /// Changes the player's visit, if it is to this very room.
    pub fn change_visit(&self, venue: &Arc<RoomConfig>, change: impl FnOnce(&mut Visit)) {
        if let Some(visit) =
            self.books.lock().visit.as_mut().filter(|visit| Arc::ptr_eq(&visit.venue, venue))
        {
            change(visit);
        }
    }
}

impl Books {
    fn account(&self, game: Preset) -> Account {
        self.accounts
            .iter()
            .find(|(known, _)| *known == game)
            .map_or(Account::NEW, |&(_, account)| account)
    }
}
