use crate::game::Name;
use crate::protocol::{Message, Mode};

/// How a connection wants to be written to.
#[derive(Default)]
pub struct Reader {
    pub mode: Mode,
    pub coached: bool,
    pub ignored: Vec<Ignored>,
}

#[derive(Clone)]
pub struct Ignored {
    pub name: Name,
    /// The last to speak for that name. It stays ignored under any other.
    pub connection: Option<u64>,
}

impl Reader {
    pub fn ignores(&mut self, message: &Message) -> bool {
        let Message::Chat { player, connection, .. } = message else { return false };
        if let Some(ignored) = self.ignored.iter_mut().find(|ignored| ignored.name == *player) {
            ignored.connection = Some(*connection);
        }
        self.ignored.iter().any(|ignored| ignored.connection == Some(*connection))
    }
}
