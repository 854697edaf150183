//! What a table has to know of a game's options.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::Chips;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Format {
    /// What the `seats` option may be. The most is its default.
    pub seats: RangeInclusive<u8>,
    /// The defaults of the `players` and `wait` options.
    pub players: u8,
    pub wait: Duration,
    /// No round is dealt to fewer.
    pub fewest: usize,
    pub entry: Entry,
    pub economy: Economy,
    /// The fewest chips with which one can play.
    pub least_stake: Chips,
    pub phrases: &'static Phrases,
}

impl Format {
    /// Anyone who asks is dealt in, and plays for no chips.
    pub const PLAIN: Self = Self {
        seats: 1..=7,
        players: 1,
        wait: Duration::from_secs(10),
        fewest: 1,
        entry: Entry::Asked,
        economy: Economy::NoChips,
        least_stake: Chips::ZERO,
        phrases: &Phrases::USUAL,
    };
}

/// How a seated player comes to be dealt in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// By putting chips up for each round.
    Staked,
    /// By sitting down, and then by asking again.
    Asked,
    /// The same, and the others wait long for them. Whoever asks while alone is dealt alone.
    Awaited,
    /// By having chips. Asking only brings the deal sooner.
    Unasked,
}

/// Whose chips are won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Economy {
    NoChips,
    /// The house's, which never runs out.
    House,
    /// Each other's. Chips can be handed over, so they stay in the room and are never rated.
    Ledger,
    /// The same, until one player has them all. Whoever has any is dealt in, here or not.
    Knockout,
}

impl Economy {
    pub fn has_chips(self) -> bool {
        self != Self::NoChips
    }

    pub fn is_zero_sum(self) -> bool {
        matches!(self, Self::Ledger | Self::Knockout)
    }
}

/// A game's words, for sentences that the table makes.
#[derive(Debug, PartialEq, Eq)]
pub struct Phrases {
    /// As in "between rounds".
    pub round: &'static str,
    /// As in "type AGAIN to be dealt in".
    pub ready: &'static str,
    /// As in "you have moved already", where all move at once.
    pub moved: Option<&'static str>,
    /// In place of "Waiting for 1 more player".
    pub lacking: Option<&'static str>,
    /// What the cards that are no player's are called.
    pub middle: &'static str,
    pub summary: Summary,
}

impl Phrases {
    pub const USUAL: Self = Self {
        round: "round",
        ready: "AGAIN",
        moved: None,
        lacking: None,
        middle: "dealer",
        summary: Summary::Everyone,
    };
}

/// How text ends a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Summary {
    /// With a row for each player, or a lone player's wins against the dealer.
    #[default]
    Everyone,
    /// With the reader's wins against their opponent.
    Versus,
    /// The game's own events have said it all.
    Nothing,
}
