use super::{PlayerId, TurnId};
use crate::cards::Cut;
use crate::game::{Chips, Move, Name, Seat, Standing};

/// Everything that can happen to a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Sit(Arrival),
    Act(PlayerId, Action),
    /// The player's connection closed.
    Drop(PlayerId),
    /// Plays out the hands that are held for dropped players, as before a newcomer sits down.
    EndHolds,
    /// The table's deadline has come.
    Tick,
    /// One step of a game that plays by itself.
    Step,
    /// Ends the finished round. One that is not `counted` changes no chips and no score.
    Settle {
        counted: bool,
    },
    /// Deal no more rounds.
    Close,
    /// Voids any round in play, and reveals the shoe.
    Retire,
}

impl Input {
    /// Who should be told what the table waits for, if this input leaves them waiting.
    pub(super) fn actor(&self) -> Option<PlayerId> {
        match self {
            Self::Sit(Arrival { id, .. })
            | Self::Act(id, Action::Again | Action::Bet(_) | Action::Deal) => Some(*id),
            _ => None,
        }
    }
}

/// What a seated player can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// A move, and the turn that it is meant for, if the player named one.
    Move(Move, Option<TurnId>),
    Auto,
    Again,
    /// `None` is an amount that is not a whole number of chips.
    Bet(Option<Chips>),
    Deal,
    Rebuy,
    Cut(Cut),
    SeatHouse,
    DismissHouse,
    Leave,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    pub id: PlayerId,
    pub name: Name,
    pub purse: Purse,
    /// The seat that they had, if they are coming back after a closed connection.
    pub back_to: Option<Seat>,
}

/// What a player brings to a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Purse {
    pub standing: Standing,
    /// The part of their chips that is staked at other tables.
    pub tied_up: Chips,
}

impl Purse {
    pub const NEW: Self = Self { standing: Standing::NEW, tied_up: Chips::ZERO };

    pub(super) fn chips(&self) -> Chips {
        self.standing.chips.saturating_sub(self.tied_up)
    }
}
