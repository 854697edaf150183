//! What a table is given with each input, and what it gives back.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::Agreed;
use crate::engine::{Chips, Name, PlayerId, Prompt, Seat, Standing};
use crate::games::Position;
use crate::protocol::{Action, Message};

/// Everything that can happen to a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Act(PlayerId, Action),
    Sit(Arrival),
    Leave(PlayerId),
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
    /// The bank has made the rebuy that [`Task::Rebuy`] asked for.
    Rebought(PlayerId),
    /// The player has said something, and so is not to be taken for absent.
    Chatted(PlayerId),
    /// Unseats the player as soon as their hands are over.
    Kick(PlayerId),
    /// Deals no round, and counts nobody as missing one, until it comes again with `false`.
    Pause(bool),
    /// Deal no more rounds.
    Close,
    /// Voids any round in play, and reveals the shoe.
    Retire,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    pub id: PlayerId,
    pub name: Name,
    pub agreed: Agreed,
    /// What they left here, if they are coming back to it.
    pub back_to: Option<Place>,
}

/// What someone who loses their seat without leaving finds again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The seat that a closed connection left. Anyone else takes whichever is free.
    pub seat: Option<Seat>,
    pub sitting_out: bool,
    pub agreed: Agreed,
    /// Their chips and score, if those last only for the visit.
    pub standing: Option<Standing>,
}

/// What the table needs done before it can go on.
#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    /// Choose this house player's move, and make it.
    HouseMove(PlayerId, Box<Prompt<Position>>),
    /// Book the finished round, and then send [`Input::Settle`].
    Settle,
    /// Restore this player's chips, and then send [`Input::Rebought`].
    Rebuy(PlayerId),
    /// Send [`Input::Step`] when it suits.
    Step,
}

/// Holds the chips and scores that outlast a table. A table keeps no copy of them.
pub trait Bank {
    fn standing(&self, player: PlayerId) -> Standing;
    /// The player's chips, less what they have staked at other tables.
    fn available(&self, player: PlayerId) -> Chips;
    /// All that the player has on this table, or `None` once the table has forgotten them.
    fn set_stake(&mut self, player: PlayerId, stake: Option<Chips>);
    /// The player has lost their seat without leaving.
    fn keep_place(&mut self, _player: PlayerId, _place: Place) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum To {
    All,
    AllBut(PlayerId),
    Player(PlayerId),
}

impl To {
    pub fn includes(self, id: PlayerId) -> bool {
        match self {
            Self::All => true,
            Self::AllBut(other) => id != other,
            Self::Player(only) => id == only,
        }
    }
}

pub struct Context<'a> {
    pub now: Instant,
    pub bank: &'a mut dyn Bank,
    pub messages: &'a mut Vec<(To, Message)>,
}

impl Context<'_> {
    pub fn announce(&mut self, message: Message) {
        self.messages.push((To::All, message));
    }

    pub fn tell(&mut self, id: PlayerId, message: Message) {
        self.messages.push((To::Player(id), message));
    }
}
