//! One player at a table.

use std::time::{Duration, Instant};

use super::{Agreed, Bank, Place};
use crate::cards::Cut;
use crate::engine::{Chips, Net, Standing, TurnId, Who};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    Here,
    /// The connection closed, and the player may come back to their hands.
    Dropped {
        at: Instant,
    },
    /// Gone, with hands still to be settled.
    Left,
}

/// A prompt that has not been answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct OpenTurn {
    pub id: TurnId,
    pub clock: Option<Box<Clock>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clock {
    /// The time that it was started with, and when that is over.
    pub allowed: Duration,
    pub deadline: Instant,
    pub warned: bool,
}

impl Clock {
    pub fn start(allowed: Duration, now: Instant) -> Box<Self> {
        Box::new(Self { allowed, deadline: now + allowed, warned: false })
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
        auto: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Player {
    pub who: Who,
    pub presence: Presence,
    pub agreed: Agreed,
    /// Chips and score that exist only here: a house player's, or anyone's at an unrated table.
    /// Everyone else's are in the bank.
    pub own_standing: Option<Box<Standing>>,
    pub part: Part,
    pub turn: Option<OpenTurn>,
    /// Their bet for the next round, if they are ready for it. Zero in a game without chips.
    pub ready: Option<Chips>,
    pub last_bet: Option<Chips>,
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
    pub cut: Option<Box<Cut>>,
}

impl Player {
    pub fn new(who: Who, own_standing: Option<Standing>, now: Instant) -> Self {
        Self {
            who,
            presence: Presence::Here,
            agreed: Agreed::default(),
            own_standing: own_standing.map(Box::new),
            part: Part::Waiting,
            turn: None,
            ready: None,
            last_bet: None,
            net: None,
            asked: false,
            missed: 0,
            chatted: false,
            kicked: false,
            break_ends: None,
            seated_at: now,
            active_at: now,
            cut: None,
        }
    }

    pub fn standing(&self, bank: &dyn Bank) -> Standing {
        self.own_standing.as_deref().copied().unwrap_or_else(|| bank.standing(self.who.id))
    }

    /// The most that they can have on this table.
    pub fn available(&self, bank: &dyn Bank) -> Chips {
        self.own_standing.as_ref().map_or_else(|| bank.available(self.who.id), |own| own.chips)
    }

    pub fn clock(&self) -> Option<&Clock> {
        self.turn.as_ref()?.clock.as_deref()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.clock().map(|clock| clock.deadline)
    }

    pub fn get_ready(&mut self, bet: Chips) {
        (self.ready, self.asked, self.break_ends) = (Some(bet), false, None);
    }

    pub fn place(&self) -> Place {
        let (seat, sitting_out) = (Some(self.who.seat), self.is_on_break());
        Place {
            seat,
            sitting_out,
            agreed: self.agreed,
            standing: self.own_standing.as_deref().copied(),
        }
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

    pub fn is_on_auto(&self) -> bool {
        matches!(self.part, Part::DealtIn { auto: true, .. })
    }

    pub fn dropped_at(&self) -> Option<Instant> {
        match self.presence {
            Presence::Dropped { at } => Some(at),
            _ => None,
        }
    }
}
