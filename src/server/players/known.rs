//! The players who are in memory, and the connections that speak for them.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Weak};

use super::player::Player;
use crate::engine::{Name, PlayerId, Word};
use crate::server::connection::Outbox;
use crate::server::limits::LATELY_GONE;

#[derive(Default)]
pub struct Known {
    /// Whoever a connection, a room or `lately_gone` still has, so that nobody is in memory twice.
    players: HashMap<PlayerId, Weak<Player>>,
    /// How many of those there were when the dead were last cleared out.
    alive: usize,
    lately_gone: VecDeque<Arc<Player>>,
    speakers: HashMap<PlayerId, Speaker>,
    /// Many may have a name, but only one at a time is connected under it.
    names: HashMap<Name, PlayerId>,
}

pub struct Speaker {
    pub outbox: Arc<Outbox>,
    /// What its client calls itself.
    pub tab: Option<Word>,
}

impl Known {
    pub fn get(&self, id: PlayerId) -> Option<Arc<Player>> {
        self.players.get(&id)?.upgrade()
    }

    pub fn insert(&mut self, player: &Arc<Player>) {
        if self.players.len() > 2 * self.alive + LATELY_GONE {
            self.players.retain(|_, player| player.strong_count() > 0);
            self.alive = self.players.len();
        }
        self.players.insert(player.id, Arc::downgrade(player));
    }

    pub fn keep_for_a_while(&mut self, player: &Arc<Player>) {
        if self.lately_gone.len() == LATELY_GONE {
            self.lately_gone.pop_front();
        }
        self.lately_gone.push_back(Arc::clone(player));
    }

    pub fn speaker(&self, id: PlayerId) -> Option<&Speaker> {
        self.speakers.get(&id)
    }

    /// Who is connected under this name.
    pub fn connected(&self, name: &Name) -> Option<(PlayerId, &Speaker)> {
        let id = *self.names.get(name)?;
        Some((id, self.speaker(id)?))
    }

    pub fn connect(&mut self, player: &Player, speaker: Speaker) {
        self.speakers.insert(player.id, speaker);
        self.names.insert(player.name(), player.id);
    }

    pub fn disconnect(&mut self, player: &Player) -> Option<Speaker> {
        let name = player.name();
        if self.names.get(&name) == Some(&player.id) {
            self.names.remove(&name);
        }
        self.speakers.remove(&player.id)
    }

    pub fn rename(&mut self, player: &Player, name: Name) {
        let speaker = self.disconnect(player);
        player.set_name(name);
        speaker.into_iter().for_each(|speaker| self.connect(player, speaker));
    }

    /// How many players and names are connected.
    #[cfg(test)]
    pub fn sizes(&self) -> [usize; 2] {
        [self.speakers.len(), self.names.len()]
    }
}
