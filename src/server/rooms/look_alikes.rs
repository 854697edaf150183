//! Keeps out a guest who could be taken for someone in the room.

use super::Room;
use crate::engine::PlayerId;
use crate::protocol::{Code, Error};
use crate::server::players::Player;

impl Room {
    /// `id` is who the newcomer's connection has been so far. A registered player always gets in,
    /// or a guest could shut them out.
    pub(super) fn check_looks(&self, id: PlayerId, newcomer: Option<&Player>) -> Result<(), Error> {
        let is_new_guest = |new: &&Player| new.row().is_none() && self.roster.get(new.id).is_none();
        let Some(Player { name, .. }) = newcomer.filter(is_new_guest) else { return Ok(()) };
        let mut others = self.roster.connected().filter_map(|(member, _)| member.player.as_ref());
        let twin = others.find(|o| o.id != id && o.name != *name && o.name.looks_like(name));
        twin.map_or(Ok(()), |twin| {
            let message =
                format!("{name} looks too like {}, who is there. Pick another name", twin.name);
            Err(Error::new(Code::NameTaken, message))
        })
    }
}
