//! A table as one viewer may see it.

use serde::{Deserialize, Serialize};

use super::{Chips, MatchRound, Seconds, Standing, Who};
use crate::cards::Commitment;

/// `B` and `H` are a game's board and hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableView<B, H> {
    pub round: u64,
    pub playing: bool,
    /// The round in play, or else the coming one.
    #[serde(flatten)]
    pub of_match: Option<MatchRound>,
    /// What is left on the running clock: a turn's, or the deal's.
    pub seconds: Option<Seconds>,
    pub cards_left: Option<usize>,
    /// The shoe in use, and the one after it.
    pub commitment: Option<Commitment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<Commitment>,
    pub seats: Vec<SeatView<H>>,
    #[serde(flatten)]
    pub board: Option<B>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatView<H> {
    #[serde(flatten)]
    pub who: Who,
    /// They are cut off, or have left hands that are still to be settled.
    pub away: bool,
    pub ready: bool,
    pub sitting_out: bool,
    /// The hand that the table waits on.
    pub to_act: Option<u8>,
    #[serde(flatten)]
    pub score: Score,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_bet: Option<Chips>,
    pub hands: Vec<H>,
    /// In place of `hands`, in a game with one place to each seat.
    #[serde(flatten)]
    pub place: Option<H>,
    #[serde(skip)]
    pub dealt_in: bool,
}

impl<H> SeatView<H> {
    /// What is said of a seat that has no cards.
    pub fn readiness(&self) -> String {
        match self.next_bet {
            Some(bet) => format!("ready, bet {bet}"),
            None if self.sitting_out => "sitting out".to_owned(),
            None if self.ready || self.who.is_house() => "ready".to_owned(),
            None if self.place.is_some() => "waiting".to_owned(),
            None => "not ready".to_owned(),
        }
    }
}

/// What is public of a table's shuffles.
pub struct Proof {
    /// The commitments of the shoes that the latest round has drawn from, the current one last.
    pub in_use: Vec<Commitment>,
    pub next: Commitment,
    pub cards_left: Option<usize>,
}

/// The public part of a [`Standing`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub wins: u32,
    pub losses: u32,
    pub pushes: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chips: Option<Chips>,
}

impl Score {
    pub fn of(Standing { wins, losses, pushes, chips, .. }: Standing, has_chips: bool) -> Self {
        Self { wins, losses, pushes, chips: has_chips.then_some(chips) }
    }
}
