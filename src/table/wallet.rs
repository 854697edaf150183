//! One player's lasting chips and scores, and what they have staked where.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::engine::Chips;
use crate::games::Preset;
use crate::records::Account;

/// Tells apart the tables that hold a player's stakes, even two that had the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableId(u64);

impl TableId {
    pub fn unique() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self(MADE.fetch_add(1, Relaxed))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wallet {
    /// As settled, so an account includes its stakes.
    accounts: Vec<(Preset, Account)>,
    /// One for each table that knows the player, even if they have nothing on it.
    stakes: Vec<(TableId, Preset, Chips)>,
}

impl Wallet {
    pub fn new(accounts: Vec<(Preset, Account)>) -> Self {
        Self { accounts, stakes: Vec::new() }
    }

    pub fn accounts(&self) -> &[(Preset, Account)] {
        &self.accounts
    }

    pub fn account(&self, game: Preset) -> Account {
        let found = self.accounts.iter().find(|(known, _)| *known == game);
        found.map_or(Account::NEW, |&(_, account)| account)
    }

    pub fn set_account(&mut self, game: Preset, account: Account) {
        self.accounts.retain(|(known, _)| *known != game);
        self.accounts.reserve_exact(1);
        self.accounts.push((game, account));
    }

    /// Rated rounds in all games.
    pub fn rounds(&self) -> u32 {
        let each = self.accounts.iter().map(|(_, account)| account.standing.rounds);
        each.fold(0, u32::saturating_add)
    }

    /// The most that the player can have on `table`. This is the only answer to what they can afford.
    pub fn available(&self, game: Preset, table: TableId) -> Chips {
        let elsewhere = self.stakes.iter().filter(|&&(at, of, _)| at != table && of == game);
        self.account(game).standing.chips.saturating_sub(elsewhere.map(|stake| stake.2).sum())
    }

    pub fn set_stake(&mut self, game: Preset, table: TableId, stake: Option<Chips>) {
        self.stakes.retain(|&(at, ..)| at != table);
        self.stakes.reserve_exact(stake.iter().len());
        self.stakes.extend(stake.map(|chips| (table, game, chips)));
    }

    pub fn has_stake(&self) -> bool {
        self.stakes.iter().any(|&(.., chips)| chips > Chips::ZERO)
    }
}
