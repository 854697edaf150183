//! Where a table's chips are: in a rated room in its players' wallets, and otherwise in its record.

use std::sync::Arc;

use crate::engine::{Chips, PlayerId, Standing, Who};
use crate::games::Preset;
use crate::protocol::RoomConfig;
use crate::records::{Member, Place, RoomRecord, RowId};
use crate::server::limits;
use crate::server::players::Player;
use crate::table::{Bank, TableId, standings};

pub struct Books {
    pub record: RoomRecord,
    config: Arc<RoomConfig>,
    pub game: Preset,
    table: TableId,
    /// The people whom the table knows, and what each wallet was last told of their stake.
    accounts: Vec<(Arc<Player>, Option<Chips>)>,
    /// What wallets will hold once the round that is being settled is stored.
    pub settling: Vec<(PlayerId, Standing)>,
}

impl Books {
    pub fn new(record: RoomRecord, config: Arc<RoomConfig>) -> Self {
        let (game, table) = (config.settings.rules.game(), TableId::unique());
        Self { record, config, game, table, accounts: Vec::new(), settling: Vec::new() }
    }

    pub fn change_to(&mut self, config: Arc<RoomConfig>) {
        (self.game, self.config) = (config.settings.rules.game(), config);
        self.accounts.iter_mut().for_each(|(_, told)| *told = None);
    }

    /// For someone who is about to sit down.
    pub fn open_account(&mut self, player: &Arc<Player>) {
        if self.player(player.id).is_none() {
            self.accounts.push((Arc::clone(player), None));
        }
    }

    pub fn player(&self, id: PlayerId) -> Option<&Arc<Player>> {
        self.accounts.iter().map(|(player, _)| player).find(|player| player.id == id)
    }

    /// The player, if their chips here are their own.
    pub fn wallet_of(&self, id: PlayerId) -> Option<&Arc<Player>> {
        self.player(id).filter(|_| self.config.rated)
    }

    /// Frees all that anyone has staked here.
    pub fn release_stakes(&mut self) {
        for (player, _) in self.accounts.drain(..) {
            player.wallet(|own| own.set_stake(self.game, self.table, None));
        }
    }

    /// Forgets whoever has played least, if there are too many rows or too many other visitors.
    pub fn trim(&mut self, is_here: impl Fn(PlayerId) -> bool) {
        if self.record.members().len() <= limits::VISITORS {
            return;
        }
        for (has_row, most) in [(true, limits::ROWS), (false, limits::VISITORS)] {
            let rounds = |member: &Member| member.results.season().rounds;
            let owner = self.record.charter().owner;
            let all = self.record.members().iter().filter(|member| (rounds(member) > 0) == has_row);
            let excess = all.clone().count().saturating_sub(most);
            let may_go = |id| {
                !is_here(id)
                    && self.player(id).is_none()
                    && (owner.is_none() || RowId::of(id) != owner)
            };
            let mut line: Vec<_> = all
                .filter(|member| excess > 0 && may_go(member.id))
                .map(|member| (member.access.kicked_by.is_some(), rounds(member), member.id))
                .collect();
            line.sort_unstable();
            line.into_iter().take(excess).for_each(|(.., id)| self.record.forget(id));
        }
    }
}

impl Bank for Books {
    fn standing(&self, id: PlayerId) -> Standing {
        let settling =
            self.settling.iter().find(|(own, _)| *own == id).map(|&(_, standing)| standing);
        settling.unwrap_or_else(|| match self.wallet_of(id) {
            Some(player) => player.account(self.game).standing,
            None => standings::standing(&self.record, id, &self.config.settings),
        })
    }

    fn available(&self, id: PlayerId) -> Chips {
        match self.wallet_of(id) {
            Some(player) => player.wallet(|own| own.available(self.game, self.table)),
            None => self.standing(id).chips,
        }
    }

    fn set_stake(&mut self, id: PlayerId, stake: Option<Chips>) {
        let Some(index) = self.accounts.iter().position(|(player, _)| player.id == id) else {
            return;
        };
        let stake = stake.map(|stake| if self.config.rated { stake } else { Chips::ZERO });
        let (player, told) = &mut self.accounts[index];
        if std::mem::replace(told, stake) != stake || stake.is_none() {
            player.wallet(|own| own.set_stake(self.game, self.table, stake));
        }
        if stake.is_none() {
            self.accounts.remove(index);
        }
    }

    fn keep_place(&mut self, id: PlayerId, place: Option<Place>) {
        self.record.edit(id, |member| member.access.place = place);
    }

    fn top_up(&mut self, house: &Who) {
        standings::rebuy(&mut self.record, house.id, &self.config.settings);
    }

    fn played(&self) -> u32 {
        self.record.progress().played
    }
}
