//! How a room ends: empty, with the server, or by a panic.

use super::Room;
use crate::engine::page::seconds;
use crate::protocol::{Farewell, NoticeCode};
use crate::server::connection::CloseReason;
use crate::server::limits;
use crate::table::Input;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Nobody has entered yet.
    New,
    Open,
    /// Nobody is here, and the table holds the hand of someone who may come back.
    Holding,
    /// The server is stopping, and lets the round in play finish.
    WindingDown,
    Halted,
    Closed,
}

impl Room {
    pub(super) fn wind_down(&mut self) {
        let mut sentence = "The server is shutting down.".to_owned();
        self.stage = Stage::Halted;
        if self.table.is_shared_round() {
            sentence +=
                &format!(" You have {} to finish this round.", seconds(limits::SHUTDOWN_GRACE));
            self.stage = Stage::WindingDown;
        }
        self.announce(NoticeCode::Shutdown.saying(sentence));
        self.feed(Input::Close);
    }

    pub(super) fn close_if_done(&mut self) {
        let playing = self.table.deal().is_some();
        match self.stage {
            Stage::New | Stage::Open | Stage::Holding => {
                if self.is_condemned && !playing {
                    self.evict_everyone();
                }
                let is_expecting = self.reserved > 0 || self.awaits_its_people;
                let empty = !playing && !is_expecting && self.roster.connected().next().is_none();
                let name = &self.table.config().name;
                if empty {
                    self.leave_keepsake();
                }
                if empty && self.directory.retire(name, || self.handle.mailbox.is_empty()) {
                    if self.stage == Stage::Holding {
                        self.directory.stop_holding(name);
                    }
                    self.stage = Stage::Closed;
                }
            }
            Stage::WindingDown if playing => {}
            Stage::WindingDown | Stage::Halted | Stage::Closed => {
                self.feed(Input::Retire);
                self.deliver();
                self.leave_behind();
                for (_, outbox) in self.roster.connected() {
                    outbox.close(CloseReason::Bye(Farewell::Shutdown));
                }
                self.stage = Stage::Closed;
            }
        }
    }

    /// After a panic. The table is not trusted again, and nothing unsettled ever left an account.
    pub(super) fn fail(&mut self) {
        let name = self.handle.config().name.clone();
        tracing::error!(parent: &self.span(), "the room panicked, and is closed");
        self.directory.metrics.room_failures.inc();
        self.directory.stop_holding(&name);
        self.directory.retire(&name, || true);
        self.mailbox.close();
        self.roster.release_stakes();
        self.messages.clear();
        self.redraw = false;
        self.roster.drawing().for_each(|(_, outbox)| outbox.show(None));
        let sentence =
            format!("Room {name} has failed. All stakes are returned. Type JOIN to play on.");
        self.announce(NoticeCode::RoomFailed.saying(sentence));
        self.deliver();
    }
}
