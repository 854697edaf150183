//! What a table is given with each input, and what it gives back.

use std::sync::Arc;
use std::time::Instant;

use crate::engine::{Chips, Name, PlayerId, Standing, Who};
use crate::protocol::{Action, Message, Ranking, RoomConfig, Scores};
use crate::records::{Agreed, Place};

/// Everything that can happen to a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Act(PlayerId, Action),
    Sit(Arrival),
    Leave(PlayerId),
    /// The player's connection closed.
    Drop(PlayerId),
    /// Stops holding the seats and hands of all who have dropped.
    EndHolds,
    /// The same for one of them.
    EndHold(PlayerId),
    /// Someone is about to sit down, which ends the wait for a lone player's hand.
    MakeWay,
    /// The table's deadline has come.
    Tick,
    /// One step of a game that plays by itself.
    Step,
    /// Ends the finished round. No other is dealt until the next input.
    Settle(Verdict),
    /// Between rounds: plays by these rules from now on.
    Change(Arc<RoomConfig>),
    /// The bank has changed the chips of a player who is not in the round.
    Rechip(PlayerId),
    /// Between rounds: everyone's chips have been made level, so the bets are off.
    Level,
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
    /// They are neither made ready nor invited, since they are about to ask for themselves.
    pub is_quiet: bool,
}

/// What became of a finished round.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// It changes no chips and no score.
    Void,
    /// With the scores that it left, and the final standings if it ended a match. The bank has then
    /// made everyone level already.
    Counted(Scores, Option<Box<Ranking>>),
}

/// What the table needs done before it can go on.
#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    /// Choose this house player's move, and make it.
    HouseMove(PlayerId),
    /// Book the finished round, and then send [`Input::Settle`].
    Settle,
    /// Restore this player's chips, and then send [`Input::Rebought`].
    Rebuy(PlayerId),
    /// Send [`Input::Step`] when it suits.
    Step,
}

/// Holds everyone's chips and scores. A table keeps no copy of them.
pub trait Bank {
    fn standing(&self, player: PlayerId) -> Standing;
    /// The player's chips, less what they have staked at other tables.
    fn available(&self, player: PlayerId) -> Chips;
    /// All that the player has on this table, or `None` once the table has forgotten them.
    fn set_stake(&mut self, player: PlayerId, stake: Option<Chips>);
    /// What the player comes back to, now that they are not at the table.
    fn keep_place(&mut self, _player: PlayerId, _place: Option<Place>) {}

    /// Gives a house player, who never runs out, their starting chips again.
    fn top_up(&mut self, _house: &Who) {}

    /// The rounds that the standings cover, which is how far a match has got.
    fn played(&self) -> u32 {
        0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum To {
    All,
    AllBut(PlayerId),
    Player(PlayerId),
    /// Part of the round's story, which `RECAP` tells again: for everyone, or for one player only.
    Story(Option<PlayerId>),
    /// For everyone, and part of the story of the round that has ended.
    Afterword,
}

impl To {
    pub fn includes(self, id: PlayerId) -> bool {
        match self {
            Self::All | Self::Story(None) | Self::Afterword => true,
            Self::AllBut(other) => id != other,
            Self::Player(only) | Self::Story(Some(only)) => id == only,
        }
    }
}

pub struct Context<'a> {
    pub now: Instant,
    pub bank: &'a mut dyn Bank,
    pub messages: &'a mut Vec<(To, Message)>,
    /// How many lines the input has put on everyone's screen that are not play.
    pub noise: usize,
    /// Those for whom the clock has answered.
    pub lapsed: Vec<PlayerId>,
}

impl<'a> Context<'a> {
    pub fn new(now: Instant, bank: &'a mut dyn Bank, messages: &'a mut Vec<(To, Message)>) -> Self {
        Self { now, bank, messages, noise: 0, lapsed: Vec::new() }
    }

    /// Announces a coming or going.
    pub fn make_noise(&mut self, message: Message) {
        self.noise += 1;
        self.announce(message);
    }

    pub fn announce(&mut self, message: Message) {
        self.messages.push((To::All, message));
    }

    pub fn narrate(&mut self, message: Message) {
        self.messages.push((To::Story(None), message));
    }

    pub fn tell(&mut self, id: PlayerId, message: Message) {
        self.messages.push((To::Player(id), message));
    }
}
