//! A room's standings, ranked.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::RoomConfig;
use crate::engine::{Name, Net};
use crate::records::{Standings, StandingsRow, Tally};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    pub room: Name,
    /// Best first.
    pub players: Vec<RankingRow>,
    /// They are a finished match's.
    #[serde(rename = "final")]
    pub is_final: bool,
    pub played: u32,
    /// The length of a match.
    pub rounds: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankingRow {
    pub player: Name,
    /// Equals share one.
    pub rank: u32,
    pub rounds: u32,
    pub wins: u32,
    pub losses: u32,
    pub pushes: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub net: Option<Net>,
}

impl Ranking {
    pub fn of(standings: &Standings, room: &RoomConfig) -> Self {
        let has_chips = room.settings.rules.game().has_chips();
        let merit = |row: &StandingsRow| match has_chips {
            true => row.tally.net.tenths(),
            false => i64::from(row.tally.wins) - i64::from(row.tally.losses),
        };
        let mut rows: Vec<_> = standings.rows.iter().collect();
        rows.sort_by_key(|row| Reverse(merit(row)));
        let players = rows.iter().map(|row| {
            let Tally { rounds, wins, losses, pushes, net } = row.tally;
            let rank = 1 + rows.partition_point(|other| merit(other) > merit(row)) as u32;
            let (player, net) = (row.name.clone(), has_chips.then_some(net));
            RankingRow { player, rank, rounds, wins, losses, pushes, net }
        });
        let (played, rounds) = (standings.played, room.settings.rounds);
        let (room, players) = (room.name.clone(), players.collect());
        Self { room, players, is_final: Some(played) == rounds, played, rounds }
    }
}
