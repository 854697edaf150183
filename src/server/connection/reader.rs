use super::IgnoreList;
use crate::engine::PlayerId;
use crate::engine::page::Memory;
use crate::protocol::{self, Coach, Message, Mode};

/// How a connection wants to be written to.
#[derive(Default)]
pub struct Reader {
    pub mode: Mode,
    pub coach: Coach,
    /// It has a terminal, and wants a scene whenever the table changes.
    pub draws: bool,
    pub ignored: IgnoreList,
    memory: Memory,
}

impl Reader {
    /// `id` is the player whom text calls "you".
    pub fn write(&mut self, message: &Message, id: Option<PlayerId>, out: &mut Vec<u8>) {
        protocol::render(message, self.mode, id, &mut self.memory, out);
    }

    pub fn ignores(&mut self, message: &Message) -> bool {
        let Message::Chat { player, connection, .. } = message else { return false };
        self.ignored.hides(player, *connection)
    }
}
