//! What a room can tell someone who missed it: its latest chat, and the story of a round.

use std::collections::VecDeque;

use crate::engine::{Name, PlayerId};
use crate::protocol::{Message, retell};
use crate::records::Recap;
use crate::server::limits;

#[derive(Default)]
pub struct Chronicle {
    chat: VecDeque<Message>,
    /// Of the round in play, with the one player that each message is for.
    told: Vec<(Option<PlayerId>, Message)>,
    /// What is yet to be added to the last round's.
    pub afterwords: Vec<(Option<PlayerId>, Message)>,
}

/// A finished round.
pub struct Story {
    pub round: u64,
    players: Vec<PlayerId>,
    told: Vec<(Option<PlayerId>, Message)>,
}

impl Chronicle {
    pub fn note_chat(&mut self, mut line: Message) {
        if let Message::Chat { earlier, .. } = &mut line {
            *earlier = true;
        }
        if self.chat.len() == limits::EARLIER_CHAT {
            self.chat.pop_front();
        }
        self.chat.push_back(line);
    }

    pub fn chat(&self) -> impl Iterator<Item = Message> {
        self.chat.iter().cloned()
    }

    pub fn forget_chat_of(&mut self, name: &Name) {
        self.chat.retain(|line| !matches!(line, Message::Chat { player, .. } if player == name));
    }

    /// A story that grows too long keeps its first message and its latest.
    pub fn note(&mut self, only_for: Option<PlayerId>, message: Message) {
        if self.told.len() == limits::RECAP_EVENTS {
            self.told.drain(1..limits::RECAP_EVENTS / 4);
        }
        // Doubling would leave a third of every room's story empty.
        if self.told.len() == self.told.capacity() {
            self.told.reserve_exact(12);
        }
        self.told.push((only_for, message));
    }

    pub fn end_round(&mut self, round: u64, players: Vec<PlayerId>, ending: Message) -> Story {
        self.note(None, ending);
        Story { round, players, told: std::mem::take(&mut self.told) }
    }
}

impl Story {
    pub fn has(&self, player: PlayerId) -> bool {
        self.players.contains(&player)
    }

    pub fn recap(&self) -> Recap {
        Recap { round: self.round, players: self.players.clone(), passages: retell(&self.told) }
    }
}
