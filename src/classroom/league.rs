//! One round robin: who is in it, and the matches that they have finished.

use std::collections::HashSet;

use super::margin::Margin;
use crate::engine::Name;
use crate::games::holdem::Strategy;
use crate::records::RowId;

/// The matches grow as the square of this.
pub const MOST_BOTS: usize = 300;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct League {
    /// From 1. It is 0 until the first is begun.
    pub number: u32,
    pub is_finished: bool,
    /// Each is known by its place here.
    pub players: Vec<Competitor>,
    pub matches: Vec<Match>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Competitor {
    Entrant { row: RowId, is_benchmark: bool },
    House(Strategy),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    /// The lower first.
    pub places: [usize; 2],
    /// The first player's.
    pub margin: Margin,
}

impl Competitor {
    pub const HOUSE: [Self; 3] =
        [Self::House(Strategy::Best), Self::House(Strategy::Call), Self::House(Strategy::Random)];

    pub fn row(self) -> Option<RowId> {
        if let Self::Entrant { row, .. } = self { Some(row) } else { None }
    }

    /// For the house, and for an entrant who has been deleted. The `#` is in no player's name.
    pub fn stand_in_name(self) -> Name {
        match self {
            Self::House(strategy) => Name::trusted(&format!("house#{strategy}")),
            Self::Entrant { .. } => Name::trusted("gone#"),
        }
    }
}

impl Match {
    /// For each side: its place, its opponent's, and its margin.
    pub fn sides(self) -> [(usize, usize, Margin); 2] {
        let [first, second] = self.places;
        [(first, second, self.margin), (second, first, self.margin.reversed())]
    }
}

impl League {
    pub fn pairs(&self) -> usize {
        self.players.len() * self.players.len().saturating_sub(1) / 2
    }

    /// The pairs that have yet to play, in rounds in which nobody comes twice.
    pub fn remaining(&self) -> Vec<[usize; 2]> {
        let played: HashSet<_> = self.matches.iter().map(|played| played.places).collect();
        let count = self.players.len();
        let pairs = (0..count).flat_map(|second| (0..second).map(move |first| [first, second]));
        let mut pairs: Vec<_> = pairs.filter(|pair| !played.contains(pair)).collect();
        pairs.sort_by_key(|[first, second]| (first + second) % count);
        pairs
    }

    /// For each place, its margin against each place.
    pub fn table(&self) -> Vec<Vec<Option<Margin>>> {
        let mut table = vec![vec![None; self.players.len()]; self.players.len()];
        for (own, other, margin) in self.matches.iter().flat_map(|played| played.sides()) {
            table[own][other] = Some(margin);
        }
        table
    }
}
