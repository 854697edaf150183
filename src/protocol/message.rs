//! Everything that the server can say, as JSON has it. Whatever is marked `skip` is for text alone.

use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Chat, Entrance, Error, Invite, Listing, Notice, NoticeCode, Occupants, OwnRoom, Ranking,
    Report, Retelling, RoomConfig, Scores, TopRow, Verb,
};
use crate::cards::{Commitment, Cut};
use crate::classroom::{Leaderboard, Mark, Placing};
use crate::engine::{
    Chips, Invitation, Moved, Name, PlayerId, Reveal, Review, RoundStart, Settled, Shuffle,
    TableView, Turn, Who, keywords,
};
use crate::games::{self, Preset, Rules};
use crate::records::{Board, PastRound};

/// A room holds a round of these for its recap, so the large ones are boxed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    // What happens at a table
    Joined(Box<Joined>),
    Left {
        #[serde(flatten)]
        who: Who,
        reason: Departure,
    },
    Rebuy {
        #[serde(flatten)]
        who: Who,
        chips: Chips,
    },
    Sitout(Who),
    Cut {
        word: Cut,
        next: Commitment,
    },
    Shuffle(Box<Shuffle>),
    Reveal(Box<Reveal>),
    Round {
        #[serde(flatten)]
        start: RoundStart,
        /// What the game adds.
        #[serde(flatten, skip_deserializing)]
        opening: Option<Box<games::Event>>,
        #[serde(skip)]
        game: Preset,
        /// The player, if only one is dealt in.
        #[serde(skip)]
        sole: Option<PlayerId>,
    },
    #[serde(skip_deserializing)]
    Turn(Box<Turn<games::Position>>),
    /// One of the game's own events, which has its own `type`.
    #[serde(skip)]
    Game(games::Event),
    /// A game's `move` and `result` are read as the parts that all games share.
    Move(Moved),
    Result(Settled),
    RoundEnd {
        #[serde(flatten)]
        scores: Scores,
        #[serde(default, skip_serializing_if = "Not::not")]
        void: bool,
    },
    Chat {
        player: Name,
        text: Chat,
        #[serde(default, skip_serializing_if = "Not::not")]
        operator: bool,
        /// It was said before the reader came back.
        #[serde(default, skip_serializing_if = "Not::not")]
        earlier: bool,
        /// The number of the speaker's connection, which `IGNORE` follows.
        #[serde(skip)]
        connection: u64,
    },
    Notice(Notice),
    /// `joined` and `round_end` are all the invitation that a program needs.
    #[serde(skip)]
    Invitation(Invitation),

    // Replies
    #[serde(skip)]
    Greeting,
    /// The message of the day, which ends the greeting.
    #[serde(skip)]
    Motd(String),
    /// An answer to an operator, which has its own `type`.
    #[serde(skip)]
    Report(Box<Report>),
    Hello {
        protocol: u32,
    },
    Ok {
        command: Verb,
    },
    Error(Error),
    /// A reply that is only a sentence. Its `type` is the command's name.
    #[serde(skip)]
    Said(Said),
    Key {
        player: Name,
        key: String,
        registered: bool,
    },
    Resume {
        player: Name,
        registered: bool,
        room: Option<Name>,
    },
    Table(Box<TableMessage>),
    Score(Scores),
    Standings(Box<Ranking>),
    Who(Box<Occupants>),
    Rules(Arc<RoomConfig>),
    Rooms {
        total: usize,
        rooms: Vec<Listing>,
        yours: Vec<OwnRoom>,
    },
    Room(Box<Entrance>),
    #[serde(skip_deserializing)]
    Recap(Box<Retelling>),
    Review {
        /// It is of a contest's attempt, not of a visit to a room.
        attempt: bool,
        #[serde(flatten)]
        review: Review,
    },
    Top {
        by: Board,
        players: Vec<TopRow>,
        you: Option<Box<TopRow>>,
    },
    #[serde(rename = "top", skip_deserializing)]
    Leaderboard(Box<Leaderboard>),
    Attempt(Mark),
    League(Box<Placing>),
    History {
        rounds: Vec<PastRound>,
    },
    Invite(Box<Invite>),
    Bye {
        reason: Farewell,
    },
    /// A `type` from a later version.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Said {
    #[serde(rename = "type")]
    pub verb: Verb,
    pub message: String,
}

impl NoticeCode {
    pub fn saying(self, message: impl Into<String>) -> Message {
        Message::Notice(Notice { code: self, message: message.into(), to_subject: None })
    }
}

impl Message {
    /// The protocol's version would be raised only by a change that breaks programs.
    pub const HELLO: Self = Self::Hello { protocol: 1 };

    pub fn said(verb: Verb, message: impl Into<String>) -> Self {
        Self::Said(Said { verb, message: message.into() })
    }

    /// The message as JSON has it, unless it is for text alone.
    pub(super) fn on_the_wire(&self) -> Option<impl Serialize> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Wire<'a> {
            Game(&'a games::Event),
            Report(&'a Report),
            Said(&'a Said),
            Tagged(&'a Message),
        }
        Some(match self {
            Self::Greeting | Self::Motd(_) | Self::Invitation(_) => return None,
            Self::Game(event) => Wire::Game(event),
            Self::Report(report) => Wire::Report(report),
            Self::Said(said) => Wire::Said(said),
            tagged => Wire::Tagged(tagged),
        })
    }

    /// A turn or a game's own event can be read only by the room's `game`.
    pub fn from_json(line: &str, game: Option<Rules>) -> serde_json::Result<Self> {
        let said = || serde_json::from_str(line).map(Self::Said).ok();
        let event = || game?.read_event(line).map(Self::Game).ok();
        match serde_json::from_str(line) {
            Ok(Self::Unknown) => {
                let turn = || game?.read_turn(line).map(Box::new).map(Self::Turn).ok();
                Ok(event().or_else(turn).or_else(said).unwrap_or(Self::Unknown))
            }
            // The replies to `COACH`, `TOP contest` and `HINT` share their types with others.
            Err(error) => {
                let board = || serde_json::from_str(line).map(Self::Leaderboard).ok();
                said().or_else(board).or_else(event).ok_or(error)
            }
            known => known,
        }
    }

    /// The rules that it says the reader's room has.
    pub fn rules(&self) -> Option<Rules> {
        match self {
            Self::Joined(joined) => Some(joined.config.settings.rules),
            Self::Table(table) => Some(table.config.settings.rules),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joined {
    #[serde(flatten)]
    pub who: Who,
    #[serde(flatten)]
    pub config: Arc<RoomConfig>,
    pub resumed: bool,
    /// The name under which their seat was kept, if they have come back with another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was: Option<Name>,
    /// The shoe in use, and the one after it.
    pub commitment: Option<Commitment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<Commitment>,
    #[serde(skip)]
    pub others: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableMessage {
    #[serde(flatten)]
    pub config: Arc<RoomConfig>,
    pub watchers: usize,
    #[serde(flatten)]
    pub view: TableView<games::Board, games::Hand>,
}

keywords! {
    /// Why a player gave up a seat.
    pub enum Departure {
        Left = "left",
        Disconnected = "disconnected",
        /// Three rounds in a row were missed or timed out.
        Missed = "missed",
        /// The seat was idle and a newcomer needed it, or a break ran out.
        Idle = "idle",
        Dismissed = "dismissed",
        Kicked = "kicked",
    }
}

keywords! {
    /// Why the server closes a connection.
    pub enum Farewell {
        Quit = "quit",
        /// Another connection resumed this player.
        Replaced = "replaced",
        Idle = "idle",
        Shutdown = "shutdown",
        Http = "http",
        Banned = "banned",
        /// An operator deleted the player, or reset their key.
        Removed = "removed",
    }
}
