//! How long the table waits. In a public room, the opener's choice binds only those who share it.

use std::sync::Arc;
use std::time::Duration;

use super::{Pace, Table};
use crate::protocol::{RoomConfig, RoomOptions, Settings};
use crate::records::Agreed;

/// Which of the room's options these name.
pub fn agreed(options: &RoomOptions, room: &Settings) -> Agreed {
    let asked = room.clone().with(&options.settings).unwrap_or_else(|_| room.clone());
    Agreed {
        turn: options.names("turn") && asked.turn == room.turn,
        wait: options.names("wait") && asked.wait == room.wait,
        players: options.names("players"),
    }
}

impl Table {
    /// The host's pace, if it overrides the option that `agrees` picks.
    fn overriding(&self, agrees: impl Fn(Agreed) -> bool) -> Option<Pace> {
        self.host_pace.filter(|_| !self.people().all(|player| agrees(player.agreed)))
    }

    pub(super) fn turn_time(&self) -> Option<Duration> {
        self.overriding(|agreed| agreed.turn).map_or(self.config.settings.turn, |host| host.turn)
    }

    pub(super) fn wait_time(&self) -> Duration {
        self.overriding(|agreed| agreed.wait).map_or(self.config.settings.wait, |host| host.wait)
    }

    /// For someone without whom the round is hardly worth dealing. At the usual pace, two minutes.
    pub(super) fn long_wait(&self) -> Duration {
        self.wait_time() * 12
    }

    /// Whether the first deal waits for `players` without a limit.
    pub(super) fn insists_on_players(&self) -> bool {
        let host = self.overriding(|agreed| agreed.players);
        host.is_none_or(|host| host.players >= self.config.settings.players)
    }

    /// The room's options, with the clocks that hold now.
    pub fn config_in_force(&self) -> Arc<RoomConfig> {
        let (turn, wait, mut config) =
            (self.turn_time(), self.wait_time(), Arc::clone(&self.config));
        if (turn, wait) != (config.settings.turn, config.settings.wait) {
            let settings = &mut Arc::make_mut(&mut config).settings;
            (settings.turn, settings.wait) = (turn, wait);
        }
        config
    }
}
