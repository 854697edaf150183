//! How a room ends: empty, with the server, or by a panic.

use std::sync::atomic::Ordering::Relaxed;

use super::room::{Room, Stage};
use crate::engine::page::seconds;
use crate::protocol::{Farewell, NoticeCode};
use crate::server::connection::CloseReason;
use crate::server::{clock, limits};
use crate::table::{Input, To};

/// How often a stopping server tries a database that another program has locked.
const LAST_TRIES: usize = 4;

impl Room {
    pub(super) fn set_stage(&mut self, stage: Stage) {
        if let Stage::Holding(_) = std::mem::replace(&mut self.stage, stage) {
            self.directory.stop_holding(&self.charter().name);
        }
        if let Stage::Holding(origin) = stage {
            self.directory.start_holding(&self.charter().name, origin);
        }
    }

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

    /// After each request: stores what is due, and closes the room if its time has come.
    pub(super) async fn tidy_up(&mut self) {
        let is_playing = self.is_playing();
        if self.is_condemned && !is_playing {
            self.evict_everyone();
        }
        let is_empty = self.audience.all().is_empty() && self.reserved == 0;
        match self.stage {
            Stage::Opening(_) if is_empty => return self.stage = Stage::Closed,
            Stage::Opening(_) => return,
            Stage::Open | Stage::Holding(_) if is_empty && !self.table.is_holding() => {
                Box::pin(self.close()).await
            }
            Stage::WindingDown if !is_playing => Box::pin(self.halt()).await,
            Stage::Halted => Box::pin(self.halt()).await,
            _ => {}
        }
        self.save_if_due().await;
    }

    /// It stays open, and tries again, for as long as the store will not take its last changes.
    async fn close(&mut self) {
        self.books.record.edit_charter().emptied = Some(clock::moment());
        self.books.record.confirm();
        if self.save().await.is_ok() {
            self.set_stage(Stage::Closed);
        }
    }

    /// The next start takes everyone who is here for cut off, as it would after a crash.
    async fn halt(&mut self) {
        self.feed(Input::Retire);
        self.deliver();
        for listener in self.audience.all() {
            let place = self.table.place_of(listener.id);
            let record = &mut self.books.record;
            record.edit(listener.id, |own| own.access.place = place.or(own.access.place));
            listener.outbox.close(CloseReason::Bye(Farewell::Shutdown));
        }
        self.books.record.confirm();
        self.stage = Stage::Closed;
        for _ in 0..LAST_TRIES {
            if self.save().await.is_ok() {
                return;
            }
        }
        self.directory.has_lost_changes.store(true, Relaxed);
    }

    /// After a panic. The table is not trusted again, and nothing unsettled ever left an account.
    pub(super) fn fail(&mut self) {
        let name = self.charter().name.clone();
        tracing::error!(parent: &self.span(), "the room panicked, and is closed");
        self.directory.metrics.room_failures.inc();
        self.set_stage(Stage::Closed);
        self.books.release_stakes();
        let sentence =
            format!("Room {name} has failed. All stakes are returned. Type JOIN to play on.");
        self.audience.queue(&[(To::All, NoticeCode::RoomFailed.saying(sentence))]);
        self.audience.ids().into_iter().for_each(|id| self.audience.remove(id));
    }
}
