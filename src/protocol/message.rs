//! Everything that the server can say.

use std::sync::Arc;

use super::{Advisory, Chat, Error, Verb};
use crate::game::{Move, Name, keywords};
use crate::odds::Values;
use crate::records::{Board, Key, PastRound, Ranked};
use crate::table::{Event, RoomConfig, Scores, View};

#[derive(Debug)]
pub enum Message {
    /// What a table said.
    Event(Event),
    /// The first words on a connection.
    Greeting,
    Hello,
    Ok(Verb),
    Error(Error),
    Advisory(Advisory),
    /// A reply that is only a sentence.
    Said(Verb, String),
    Help(Option<Verb>),
    Key {
        player: Name,
        key: Key,
        registered: bool,
    },
    Resumed {
        player: Name,
        registered: bool,
        room: Option<Name>,
    },
    Table {
        view: Box<View>,
        watchers: usize,
    },
    Score(Scores),
    Rules(Arc<RoomConfig>),
    /// The fullest rooms, and how many there are in all.
    Rooms {
        rooms: Vec<Listing>,
        total: usize,
    },
    Chat {
        player: Name,
        text: Chat,
    },
    Hint(Box<Values>),
    /// A mistake, and what it costs in bets.
    Coach {
        action: Move,
        best: Move,
        cost: f64,
    },
    Top {
        board: Board,
        rows: Vec<Ranked>,
    },
    History(Vec<PastRound>),
    Bye(Farewell),
}

/// A row of `ROOMS`.
#[derive(Debug)]
pub struct Listing {
    pub venue: Arc<RoomConfig>,
    pub seated: usize,
    pub watchers: usize,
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
    }
}
