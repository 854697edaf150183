//! The connections that hear a room.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use super::knock::Visitor;
use super::shared_json::SharedJson;
use crate::engine::{Name, PlayerId};
use crate::protocol::{Message, Mode};
use crate::server::connection::admission::Origin;
use crate::server::connection::{Outbox, Reader};
use crate::server::players::Player;
use crate::table::To;

/// What a connection has to wait for, so that it cannot crowd the others out.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    /// Before its next command.
    pub paused_until: Option<tokio::time::Instant>,
    /// Before its next command that others have to read, unless that is a move.
    pub hushed_until: Option<tokio::time::Instant>,
}

pub struct Listener {
    pub id: PlayerId,
    /// A watcher need not have a name.
    pub player: Option<Arc<Player>>,
    pub outbox: Arc<Outbox>,
    pub origin: Option<Origin>,
    /// When the clock last answered for them.
    pub lapsed_at: Option<Instant>,
    /// They are put out once the table has settled their hands.
    pub is_kicked: bool,
    /// They keep the table drawn.
    pub draws: bool,
    pub pace: Pace,
    welcome: Arc<()>,
}

#[derive(Default)]
pub struct Audience(Vec<Listener>);

impl Audience {
    pub fn all(&self) -> &[Listener] {
        &self.0
    }

    pub fn ids(&self) -> Vec<PlayerId> {
        self.0.iter().map(|listener| listener.id).collect()
    }

    pub fn is_kicked(&self, id: PlayerId) -> bool {
        self.get(id).is_some_and(|listener| listener.is_kicked)
    }

    pub fn get(&self, id: PlayerId) -> Option<&Listener> {
        self.0.iter().find(|listener| listener.id == id)
    }

    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut Listener> {
        self.0.iter_mut().find(|listener| listener.id == id)
    }

    /// Lasts until `id` leaves, or is put out.
    pub fn welcome_of(&self, id: PlayerId) -> Weak<()> {
        self.get(id).map_or_else(Weak::new, |listener| Arc::downgrade(&listener.welcome))
    }

    pub fn pause(&mut self, id: PlayerId, time: Duration) {
        if let Some(Listener { pace, .. }) = self.get_mut(id) {
            pace.paused_until = pace.paused_until.max(Some(tokio::time::Instant::now() + time));
        }
    }

    pub fn has(&self, id: PlayerId) -> bool {
        self.get(id).is_some()
    }

    pub fn player(&self, id: PlayerId) -> Option<&Arc<Player>> {
        self.get(id)?.player.as_ref()
    }

    pub fn players(&self) -> impl Iterator<Item = &Arc<Player>> {
        self.0.iter().filter_map(|listener| listener.player.as_ref())
    }

    pub fn find(&self, name: &Name) -> Option<&Arc<Player>> {
        self.players().find(|player| player.name() == *name)
    }

    /// This also takes the place of the player's older connection.
    pub fn add(&mut self, Visitor { id, player, outbox, origin, .. }: Visitor) {
        let is_kicked = self.is_kicked(id);
        self.0.retain(|listener| listener.id != id);
        let draws = outbox.with_reader(|reader| reader.draws);
        self.0.push(Listener {
            id,
            player,
            outbox,
            origin,
            lapsed_at: None,
            is_kicked,
            draws,
            pace: Pace::default(),
            welcome: Arc::default(),
        });
    }

    pub fn remove(&mut self, id: PlayerId) {
        for gone in self.0.extract_if(.., |listener| listener.id == id).filter(|gone| gone.draws) {
            gone.outbox.show(None);
        }
    }

    /// Puts the messages into each outbox at once, so that they cost each reader one write.
    pub fn queue(&mut self, messages: &[(To, Message)]) {
        let (mut json, is_shared) = (None, self.0.len() > 1);
        for listener in &self.0 {
            // A watcher's `LOOK` costs the others nothing.
            if !messages.iter().any(|(to, _)| to.includes(listener.id)) {
                continue;
            }
            listener.outbox.queue(|reader, out| {
                let hears = |reader: &mut Reader, (to, message): &(To, Message)| {
                    to.includes(listener.id) && !reader.ignores(message)
                };
                if reader.mode == Mode::Json && is_shared {
                    let json = json.get_or_insert_with(|| SharedJson::of(messages));
                    return json.copy(|said| hears(reader, said), out);
                }

                for said @ (_, message) in messages {
                    if hears(reader, said) {
                        reader.write(message, Some(listener.id), out);
                    }
                }
            });
        }
    }
}
