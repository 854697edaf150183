//! Everyone in a room: the connections that hear it, and the players whom its table still knows.

use std::sync::Arc;
use std::time::Instant;

use super::shared_json::SharedJson;
use crate::engine::{Chips, Name, PlayerId, Standing};
use crate::games::Preset;
use crate::protocol::{Message, Mode, RoomConfig};
use crate::server::connection::admission::Origin;
use crate::server::connection::{Outbox, Reader, Timing, USUAL_DELIVERY};
use crate::server::players::Player;
use crate::server::room_state::Person;
use crate::table::{Bank, Place, TableId, To};

pub struct Member {
    pub id: PlayerId,
    /// A watcher need not have a name.
    pub player: Option<Arc<Player>>,
    /// `None` once they have gone, while their hands are still to be settled.
    pub outbox: Option<Arc<Outbox>>,
    pub origin: Option<Origin>,
    /// When the clock last answered for them.
    pub lapsed_at: Option<Instant>,
    /// They are put out once the table has settled their hands.
    pub kicked: bool,
    draws: bool,
    /// Their outbox has been given something that is yet to be sent.
    has_news: bool,
    /// What their wallet was last told, while the table knows them.
    stake: Option<Chips>,
}

impl Member {
    pub fn person(&self) -> Person {
        let (player, connection) = (self.player.as_deref(), self.outbox.as_ref().map(|own| own.id));
        Person { connection, ..person(self.id, player) }
    }
}

pub fn person(id: PlayerId, player: Option<&Player>) -> Person {
    let (row, name) = (player.and_then(Player::row), player.map(|player| player.name.clone()));
    Person { id: Some(id), row, name, connection: None }
}

pub struct Roster {
    table: TableId,
    room: Arc<RoomConfig>,
    pub game: Preset,
    members: Vec<Member>,
}

impl Roster {
    pub fn new(room: Arc<RoomConfig>) -> Self {
        let game = room.settings.rules.game();
        Self { table: TableId::unique(), room, game, members: Vec::new() }
    }

    pub fn get(&self, id: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    /// The connected member who has this name.
    pub fn find(&self, name: &Name) -> Option<&Member> {
        let mut members = self.connected().map(|(member, _)| member);
        members.find(|member| member.player.as_ref().is_some_and(|player| player.name == *name))
    }

    pub fn player(&self, id: PlayerId) -> Option<&Arc<Player>> {
        self.get(id)?.player.as_ref()
    }

    pub fn outbox(&self, id: PlayerId) -> Option<&Arc<Outbox>> {
        self.get(id)?.outbox.as_ref()
    }

    pub fn connected(&self) -> impl Iterator<Item = (&Member, &Arc<Outbox>)> {
        self.members.iter().filter_map(|member| Some((member, member.outbox.as_ref()?)))
    }

    /// Those who keep the table drawn.
    pub fn drawing(&self) -> impl Iterator<Item = (&Member, &Arc<Outbox>)> {
        self.connected().filter(|(member, _)| member.draws)
    }

    /// This also takes the place of the player's older connection.
    pub fn connect(
        &mut self,
        id: PlayerId,
        player: Option<Arc<Player>>,
        outbox: Arc<Outbox>,
        origin: Option<Origin>,
    ) {
        let stake = self.get(id).and_then(|member| member.stake);
        self.members.retain(|member| member.id != id);
        self.members.reserve_exact(1);
        let draws = outbox.with_reader(|reader| reader.draws);
        outbox.set_put_out(false);
        let outbox = Some(outbox);
        self.members.push(Member {
            id,
            player,
            outbox,
            origin,
            lapsed_at: None,
            kicked: false,
            draws,
            has_news: false,
            stake,
        });
    }

    pub fn disconnect(&mut self, id: PlayerId) {
        self.members.retain_mut(|member| {
            if let Some(outbox) =
                member.outbox.take_if(|_| member.id == id).filter(|_| member.draws)
            {
                outbox.show(None);
                outbox.send(Timing::Now);
            }
            member.outbox.is_some() || member.stake.is_some()
        });
    }

    /// Frees all that anyone has staked here.
    pub fn release_stakes(&mut self) {
        let ids: Vec<_> = self.members.iter().map(|member| member.id).collect();
        ids.into_iter().for_each(|id| self.set_stake(id, None));
    }

    /// Puts the messages into each outbox at once, so that they cost each reader one write.
    pub fn queue(&mut self, messages: &[(To, Message)], is_redrawn: bool) {
        let (mut json, is_shared) = (None, self.members.len() > 1);
        for member in &mut self.members {
            // A watcher's `LOOK` costs the others nothing.
            let is_told = messages.iter().any(|(to, _)| to.includes(member.id));
            member.has_news |= is_told || is_redrawn && member.draws;
            let Some(outbox) = member.outbox.as_ref().filter(|_| is_told) else { continue };
            outbox.queue(|reader, out| {
                let hears = |reader: &mut Reader, (to, message): &(To, Message)| {
                    to.includes(member.id) && !reader.ignores(message)
                };
                if reader.mode == Mode::Json && is_shared {
                    let json = json.get_or_insert_with(|| SharedJson::of(messages));
                    return json.copy(|said| hears(reader, said), out);
                }
                out.reserve(USUAL_DELIVERY);
                for said @ (_, message) in messages {
                    if hears(reader, said) {
                        reader.write(message, Some(member.id), out);
                    }
                }
            });
        }
    }

    pub fn send(&mut self, timing: Timing) {
        for member in &mut self.members {
            if std::mem::take(&mut member.has_news) {
                member.outbox.iter().for_each(|outbox| outbox.send(timing));
            }
        }
    }
}

impl Bank for Roster {
    fn standing(&self, id: PlayerId) -> Standing {
        let standing = |player: &Arc<Player>| player.wallet(|own| own.account(self.game).standing);
        self.player(id).map_or(Standing::NEW, standing)
    }

    fn available(&self, id: PlayerId) -> Chips {
        let chips =
            |player: &Arc<Player>| player.wallet(|own| own.available(self.game, self.table));
        self.player(id).map_or(Chips::ZERO, chips)
    }

    fn set_stake(&mut self, id: PlayerId, stake: Option<Chips>) {
        let Some(index) = self.members.iter().position(|member| member.id == id) else { return };
        let member = &mut self.members[index];
        if let Some(player) = member.player.as_ref().filter(|_| member.stake != stake) {
            player.wallet(|own| own.set_stake(self.game, self.table, stake));
            member.stake = stake;
        }
        if member.outbox.is_none() && stake.is_none() {
            self.members.remove(index);
        }
    }

    fn keep_place(&mut self, id: PlayerId, place: Place) {
        if let Some(player) = self.player(id) {
            player.change_visit(&self.room, |visit| visit.place = Some(Box::new(place)));
        }
    }
}
