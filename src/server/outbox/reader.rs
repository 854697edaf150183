use crate::game::page::Memory;
use crate::game::{Name, PlayerId};
use crate::protocol::{self, Message, Mode};

/// How a connection wants to be written to.
#[derive(Default)]
pub struct Reader {
    pub mode: Mode,
    pub coached: bool,
    pub ignored: Vec<Ignored>,
    memory: Memory,
}

#[derive(Clone)]
pub struct Ignored {
    pub name: Name,
    /// The last to speak for that name. It stays ignored under any other.
    pub connection: Option<u64>,
}

impl Reader {
    /// `id` is the player whom text calls "you".
    pub fn write(&mut self, message: &Message, id: Option<PlayerId>, out: &mut Vec<u8>) {
        protocol::render(message, self.mode, id, &mut self.memory, out);
    }

    pub fn ignores(&mut self, message: &Message) -> bool {
        let Message::Chat { player, connection, .. } = message else { return false };
        if let Some(ignored) = self.ignored.iter_mut().find(|ignored| ignored.name == *player) {
            ignored.connection = Some(*connection);
        }
        self.ignored.iter().any(|ignored| ignored.connection == Some(*connection))
    }
}
