//! All that a table holds.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::player::Player;
use crate::cards::{Card, Seeds};
use crate::engine::{Format, Lineup, MoveName, PlayerId, Seat, Source, TurnId};
use crate::games::{AnyGame, Position};
use crate::protocol::{Refusal, RoomConfig, Settings};
use crate::records::Progress;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub(super) config: Arc<RoomConfig>,
    pub(super) format: Format,
    /// Set in a public room.
    pub(super) host_pace: Option<Pace>,
    /// No seed is revealed, and no choice of stake is offered.
    pub(super) is_exam: bool,
    /// In seat order. Whoever has gone stays listed until their hands are settled.
    pub(super) players: Vec<Player>,

    pub(super) game: AnyGame,
    pub(super) source: Source,
    pub(super) deal: Option<Deal>,
    /// Of the round that counted last, which a drawn table shows until the next deal.
    pub(super) last_lineup: Lineup,
    pub(super) rounds: u64,
    pub(super) last_turn: TurnId,

    /// The table no longer waits for its `players` option.
    pub(super) started: bool,
    /// When the deal stops waiting for those who are not ready.
    pub(super) deal_at: Option<Instant>,
    /// Someone has typed `DEAL`, so nobody is worth more than the usual wait.
    pub(super) is_hurried: bool,
    /// The playing time since the last deal: up to when the table last stood still, and since.
    pub(super) elapsed: Duration,
    pub(super) running_since: Option<Instant>,
    pub(super) paused: bool,
    pub(super) closing: bool,
}

/// The host's clocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub turn: Option<Duration>,
    pub wait: Duration,
    pub players: u8,
}

impl Pace {
    pub fn of(&Settings { turn, wait, players, .. }: &Settings) -> Self {
        Self { turn, wait, players }
    }
}

/// The round in play.
#[derive(Clone, Debug, PartialEq)]
pub struct Deal {
    pub lineup: Lineup,
    pub choices: Vec<Choice>,
    pub began: Instant,
    /// The seat that was prompted last.
    pub(super) prompted: Option<Seat>,
}

/// A move, with what it was chosen from.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub seat: Seat,
    pub position: Position,
    pub moves: Vec<MoveName>,
    pub action: MoveName,
}

impl Table {
    /// An empty table, with `stack` on top of its first shuffle.
    pub fn new(config: Arc<RoomConfig>, seeds: Seeds, stack: Vec<Card>) -> Self {
        let (rules, source) = (config.settings.rules, Source::new(seeds, stack));
        Self {
            config,
            format: rules.format(),
            host_pace: None,
            is_exam: false,
            players: Vec::new(),

            game: rules.start(None, source.next()),
            source,
            deal: None,
            last_lineup: Lineup::default(),
            rounds: 0,
            last_turn: TurnId::default(),

            started: false,
            deal_at: None,
            is_hurried: false,
            elapsed: Duration::ZERO,
            running_since: None,
            paused: false,
            closing: false,
        }
    }

    /// Goes on from an earlier table in the room.
    pub fn carrying_on(self, progress: &Progress, paused: bool) -> Self {
        let game = self.config.settings.rules.start(progress.game.clone(), self.source.next());
        Self { rounds: progress.round, game, paused, ..self }
    }

    /// Makes it a public table, whose pace is the host's unless all who sit at it want another.
    pub fn public(self, host: Pace) -> Self {
        Self { host_pace: Some(host), ..self }
    }

    /// Makes it a table at which many are dealt the same cards, one after another.
    pub fn for_exam(self) -> Self {
        Self { is_exam: true, ..self }
    }

    /// Where in `players` the player is, if they hold a seat.
    pub(super) fn seated(&self, id: PlayerId) -> Option<usize> {
        self.players.iter().position(|player| player.who.id == id && player.is_here())
    }

    pub(super) fn must_be_seated(&self, id: PlayerId) -> Result<usize, Refusal> {
        self.seated(id).ok_or_else(|| Refusal::NotSeated(self.config.name.clone()))
    }

    /// The seated, connected players who are not the house's.
    pub(super) fn people(&self) -> impl Iterator<Item = &Player> + Clone {
        self.players.iter().filter(|player| player.is_person_here())
    }

    /// The people whom the table waits for, and who may be waiting for it.
    pub(super) fn active_people(&self) -> impl Iterator<Item = &Player> + Clone {
        self.people().filter(|p| !p.is_on_break() || p.is_dealt_in() && !p.is_bound)
    }
}
