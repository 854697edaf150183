//! What a table says. Text and JSON are two renderings of these.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::{PlayerId, Proof, RoomConfig, TurnId, Who};
use crate::cards::{Commitment, Cut};
use crate::game::{Chips, Move, Name, Net, Play, Prompt, Seat, Standing, keywords};
use crate::games::Preset;

/// An event for the whole room, or `to` one player.
#[derive(Clone, Debug, PartialEq)]
pub struct Addressed {
    pub to: Option<PlayerId>,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Joined(Box<Joined>),
    Left {
        who: Who,
        room: Name,
        reason: Departure,
    },
    Bet {
        who: Who,
        amount: Chips,
    },
    Rebought {
        who: Who,
        chips: Chips,
    },
    CutTaken {
        word: Cut,
        next: Commitment,
    },
    Shuffle {
        cards: usize,
        commitment: Commitment,
        cuts: Vec<Cut>,
        next: Commitment,
        refill: bool,
    },
    Reveal(Box<Proof>),
    /// `offset` is how many cards the shoe had dealt before this round.
    Round {
        number: u64,
        game: Preset,
        lineup: Lineup,
        offset: usize,
    },
    /// `auto` is set on a move that the table made for a player.
    Play {
        play: Play,
        game: Preset,
        lineup: Lineup,
        auto: bool,
    },
    Turn(Turn),
    RoundEnd {
        scores: Scores,
        void: bool,
    },
    Invitation(Invitation),
    Notice(Notice),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Joined {
    pub who: Who,
    pub venue: Arc<RoomConfig>,
    pub others: Vec<Name>,
    /// The shoe in use, and the one after it.
    pub commitment: Option<Commitment>,
    pub next: Commitment,
    pub resumed: bool,
}

keywords! {
    /// Why a player gave up a seat.
    pub enum Departure {
        Left = "left",
        Disconnected = "disconnected",
        /// Three rounds in a row were missed or timed out.
        Missed = "missed",
        /// A newcomer was given the seat, which was idle.
        Idle = "idle",
        Dismissed = "dismissed",
    }
}

/// The players who were dealt into a round, in seat order.
#[derive(Clone, Debug, PartialEq)]
pub struct Lineup(Arc<[Who]>);

impl Lineup {
    pub fn players(&self) -> &[Who] {
        &self.0
    }

    pub fn at(&self, seat: Seat) -> &Who {
        self.0
            .iter()
            .find(|who| who.seat == seat)
            .expect("a round names only seats that it dealt in")
    }

    /// The name of a side that is either a seat or the dealer.
    pub fn name_or_dealer(&self, seat: Option<Seat>) -> &str {
        seat.map_or("dealer", |seat| self.at(seat).name.as_str())
    }
}

impl FromIterator<Who> for Lineup {
    fn from_iter<I: IntoIterator<Item = Who>>(players: I) -> Self {
        Self(players.into_iter().collect())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub id: TurnId,
    pub who: Who,
    pub prompt: Prompt,
    /// The time left, if the clock runs.
    pub time: Option<Duration>,
    /// The table's attention comes to this player from elsewhere.
    pub newly: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scores {
    pub round: u64,
    pub rows: Vec<Score>,
    /// The rows are one player's games, not one game's players.
    pub across_games: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    pub id: PlayerId,
    pub name: Name,
    pub game: Preset,
    pub standing: Standing,
    /// What the round just ended gave them, if they played in it.
    pub net: Option<Net>,
}

/// Asks a player who is not ready to get ready.
#[derive(Clone, Debug, PartialEq)]
pub struct Invitation {
    /// It is the question "play again?", which YES and NO answer.
    pub again: bool,
    /// The table's limits, in a game with chips.
    pub bets: Option<RangeInclusive<Chips>>,
    pub chips: Chips,
    pub last_bet: Option<Chips>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// The clock has started, or is about to run out, and would then play `fallback`.
    Clock {
        left: Duration,
        fallback: Move,
    },
    TimedOut {
        who: Who,
    },
    NeedsPlayers {
        more: usize,
        duel: bool,
    },
    WaitingFor {
        names: Vec<Name>,
        at_most: Duration,
    },
    WaitingForMove {
        name: Name,
    },
    /// The table flips for this player from now on.
    OnAuto,
    InNextRound {
        awaited: Option<Name>,
    },
    /// Others are ready, and this player is not.
    DealingSoon {
        wait: Duration,
        betting: bool,
    },
    SittingOut {
        betting: bool,
    },
    /// The round does not count, because it could not be stored or else was cut short.
    Void {
        unsaved: bool,
    },
}
