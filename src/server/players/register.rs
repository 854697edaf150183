//! Every registered name, so that a guest's `JOIN` needs no disk.

use std::collections::HashMap;

use crate::engine::{LookAlikes, Name};
use crate::records::RowId;
use crate::store::Registered;

#[derive(Default)]
pub struct Register {
    rows: HashMap<Name, RowId>,
    pub looks: LookAlikes,
    /// The last row that was read from the store. Another program may have added to it since.
    pub last_read: RowId,
}

impl Register {
    pub fn row(&self, name: &Name) -> Option<RowId> {
        self.rows.get(name).copied()
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Takes in the store's next rows, in order.
    pub fn catch_up(&mut self, players: Vec<Registered>) {
        self.rows.reserve(players.len());
        for Registered { row, name } in players {
            self.insert(name, row);
            self.last_read = row;
        }
    }

    pub fn insert(&mut self, name: Name, row: RowId) {
        if !self.rows.contains_key(&name) {
            self.looks.insert(&name);
            self.rows.insert(name, row);
        }
    }

    pub fn remove(&mut self, name: &Name) {
        if let Some((spelling, _)) = self.rows.remove_entry(name) {
            self.looks.remove(&spelling);
        }
    }
}
