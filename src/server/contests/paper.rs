//! What every attempt is set: the table, the rounds and the shoes.

use std::sync::Arc;

use anyhow::ensure;

use crate::cards::{Seed, Seeds};
use crate::classroom::{AttemptKind, Terms};
use crate::engine::Name;
use crate::games::Rules;
use crate::protocol::{RoomConfig, Settings};

/// With its `#`, this is no name that `JOIN` or `WATCH` can take.
pub const ROOM: &str = "#contest";

pub struct Paper {
    /// Every attempt has a table of its own, and each is set up like this.
    pub room: Arc<RoomConfig>,
    pub rounds: u32,
    secret: Seed,
}

impl Paper {
    pub fn check(rules: Rules, terms: Terms) -> anyhow::Result<()> {
        ensure!(
            rules.for_odds().is_some(),
            "a contest needs a game with choices to grade, such as --rules casino, or for a \
             league, --rules holdem"
        );
        ensure!(terms.clock.is_none(), "clock is for a league, which needs --rules holdem");
        Ok(())
    }

    /// One seat, no clock, one size of bet, and a new shoe for each round.
    pub fn new(rules: Rules, rounds: u32, secret: Seed) -> anyhow::Result<Self> {
        let flat_bet =
            rules.game().has_chips().then(|| format!("max={}", rules.format().least_stake));
        let options = ["seats=1", "turn=0", "reshuffle=always"];
        let options = options.into_iter().chain(flat_bet.as_deref());
        let options: Vec<_> = options.map(str::parse).collect::<Result<_, _>>()?;
        let settings = Settings { rules, ..Settings::preset(rules.game()) }.with(&options)?;
        let room = Arc::new(RoomConfig { name: Name::trusted(ROOM), settings, rated: false });
        Ok(Self { room, rounds, secret })
    }

    pub fn rules(&self) -> Rules {
        self.room.settings.rules
    }

    /// Round k takes the k-th seed, because no lone player can run even one deck dry.
    pub fn seeds(&self, kind: AttemptKind) -> Seeds {
        let series = if kind == AttemptKind::Final { " final" } else { "" };
        Seeds::Repeatable { label: format!("{}{series}", self.secret), used: 0 }
    }
}
