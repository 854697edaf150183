//! One player at a table.

use std::time::{Duration, Instant};

use crate::engine::{Chips, Net, TurnId, Who};
use crate::records::{Agreed, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    Here,
    /// The connection closed, and the player may come back.
    Dropped(Hold),
    /// Gone, but their seat is dealt in for as long as they are bound.
    Away,
    /// Gone, with hands still to be settled.
    Left,
}

/// The wait for a player who has dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hold {
    pub since: Instant,
    /// Their seat is still kept, but their turns are not.
    pub is_given_up: bool,
    /// Nobody else had come yet.
    pub was_alone: bool,
}

/// A prompt that has not been answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct OpenTurn {
    pub id: TurnId,
    pub clock: Option<Clock>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clock {
    /// The time that it was started with, and when that is over.
    pub allowed: Duration,
    pub deadline: Instant,
    pub warned: bool,
}

impl Clock {
    pub fn start(allowed: Duration, now: Instant) -> Self {
        Self { allowed, deadline: now + allowed, warned: false }
    }
}

/// A player's part in the round in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Part {
    /// There is no round, or they sat down after the deal.
    #[default]
    Waiting,
    /// They were not ready in time.
    SittingOut,
    DealtIn {
        /// Turns that the clock ended, since their last move.
        lapses: u8,
        timed_out: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Player {
    pub who: Who,
    pub presence: Presence,
    pub agreed: Agreed,

    pub part: Part,
    pub turn: Option<OpenTurn>,
    /// If they are ready for the next round, the chips that they have put up for it.
    pub ready: Option<Chips>,
    pub last_pledge: Option<Chips>,
    /// They are in a knockout, which deals them in and keeps their seat whatever they do.
    pub is_bound: bool,
    /// They have asked for one in mid-round.
    pub wants_rebuy: bool,
    /// What the latest round gave them, once it is settled and if they played in it.
    pub net: Option<Net>,
    /// "Play again?" is waiting for an answer.
    pub asked: bool,
    /// Rounds in a row that they sat out or let the clock play.
    pub missed: u8,
    /// They have spoken since the last round ended.
    pub chatted: bool,
    pub kicked: bool,
    /// Set while they sit out by choice.
    pub break_ends: Option<Instant>,
    pub seated_at: Instant,
    pub active_at: Instant,
}

impl Player {
    pub fn new(who: Who, now: Instant) -> Self {
        Self {
            who,
            presence: Presence::Here,
            agreed: Agreed::default(),

            part: Part::Waiting,
            turn: None,
            ready: None,
            last_pledge: None,
            is_bound: false,
            wants_rebuy: false,
            net: None,
            asked: false,
            missed: 0,
            chatted: false,
            kicked: false,
            break_ends: None,
            seated_at: now,
            active_at: now,
        }
    }

    pub fn clock(&self) -> Option<Clock> {
        self.turn.as_ref()?.clock
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.clock().map(|clock| clock.deadline)
    }

    pub fn get_ready(&mut self, pledge: Chips) {
        (self.ready, self.asked, self.break_ends) = (Some(pledge), false, None);
    }

    pub fn place(&self) -> Place {
        Place { seat: Some(self.who.seat), sitting_out: self.is_on_break(), agreed: self.agreed }
    }

    pub fn is_on_break(&self) -> bool {
        self.break_ends.is_some()
    }

    pub fn is_here(&self) -> bool {
        self.presence == Presence::Here
    }

    pub fn is_person_here(&self) -> bool {
        self.is_here() && !self.who.is_house()
    }

    pub fn is_dealt_in(&self) -> bool {
        matches!(self.part, Part::DealtIn { .. })
    }

    pub fn hold(&self) -> Option<Hold> {
        match self.presence {
            Presence::Dropped(hold) => Some(hold),
            _ => None,
        }
    }

    /// Whether the seat is theirs, though they may be cut off from it.
    pub fn has_seat(&self) -> bool {
        self.presence != Presence::Left
    }
}
