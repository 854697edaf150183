//! Players, as they are saved.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::rooms::SavedConfig;
use crate::engine::{Name, PlayerId, Standing};
use crate::games::Preset;
use crate::protocol::RoomConfig;
use crate::records::{Account, KeyHash, RowId, Tally};
use crate::server::players::{Players, Remembered, Visit};
use crate::store::Registration;
use crate::table::Place;

#[derive(Serialize, Deserialize)]
pub struct SavedPlayer {
    id: PlayerId,
    identity: Identity,
    away_for: Duration,
    visit: Option<SavedVisit>,
}

#[derive(Serialize, Deserialize)]
enum Identity {
    /// Their name, key and chips are the database's to say.
    Registered(RowId),
    Guest {
        name: Name,
        #[serde(with = "hex")]
        key_hash: [u8; 32],
        standings: Vec<(Preset, Standing)>,
    },
}

#[derive(Serialize, Deserialize)]
struct SavedVisit {
    room: SavedConfig,
    place: Option<Box<Place>>,
    tally: Tally,
}

impl SavedPlayer {
    /// `None` for a registered player who is in no room, and so has nothing to lose.
    pub fn of(Remembered { player, key, away_for }: Remembered) -> Option<Self> {
        let visit = player.visit().map(|Visit { room, place, tally, .. }| SavedVisit {
            room: SavedConfig::of(&room),
            place,
            tally,
        });
        let identity = match player.row() {
            Some(row) => visit.is_some().then_some(Identity::Registered(row))?,
            None => {
                let standings = player.wallet(|wallet| {
                    wallet.accounts().iter().map(|(game, own)| (*game, own.standing)).collect()
                });
                Identity::Guest { name: player.name.clone(), key_hash: key.0, standings }
            }
        };
        Some(Self { id: player.id, identity, away_for, visit })
    }

    pub fn row(&self) -> Option<RowId> {
        match self.identity {
            Identity::Registered(row) => Some(row),
            Identity::Guest { .. } => None,
        }
    }

    /// `None` if they are not brought back.
    pub fn restore(
        self,
        players: &Players,
        registered: &mut HashMap<RowId, Registration>,
        downtime: Duration,
        find_room: impl FnOnce(SavedConfig) -> Option<Arc<RoomConfig>>,
    ) -> Option<()> {
        let (row, away_for) = (self.row(), self.away_for.saturating_add(downtime));
        let (name, key, accounts) = match self.identity {
            Identity::Registered(row) => {
                let Registration { name, key, accounts, .. } = registered.remove(&row)?;
                (name, key, accounts)
            }
            Identity::Guest { name, key_hash, standings } => {
                let account = |(game, standing)| (game, Account { standing, ..Account::NEW });
                (name, KeyHash(key_hash), standings.into_iter().map(account).collect())
            }
        };
        let player = players.restore(self.id, name, key, row, accounts, away_for)?;
        player.set_visit(self.visit.and_then(|SavedVisit { room, place, tally }| {
            Some(Visit { place, tally, ..Visit::to(find_room(room)?) })
        }));
        Some(())
    }
}
