use std::sync::Arc;

use tokio::time::Instant;

use super::outbox::{Outbox, Progress, Timing};
use crate::protocol::{Code, Error, Message, Verb};

/// The `ok` or `error` that a command is owed. It is sent on drop, so exactly once.
pub struct Reply {
    pub outbox: Arc<Outbox>,
    pub started: Instant,
    verb: Verb,
    outcome: Option<Result<(), Error>>,
    timing: Timing,
}

impl Reply {
    pub fn new(outbox: &Arc<Outbox>, verb: Verb, started: Instant) -> Self {
        outbox.state.lock().progress = Progress::InRoom;
        Self { outbox: Arc::clone(outbox), started, verb, outcome: None, timing: Timing::Now }
    }

    pub fn send(mut self, outcome: Result<(), Error>, timing: Timing) {
        (self.outcome, self.timing) = (Some(outcome), timing);
    }
}

pub fn room_closed() -> Error {
    Error::new(Code::NotSeated, "that room has closed. Type JOIN to take a seat")
}

impl Drop for Reply {
    fn drop(&mut self) {
        let message = match self.outcome.take().unwrap_or_else(|| Err(room_closed())) {
            Ok(()) => Message::Ok { command: self.verb },
            Err(error) => Message::Error(error),
        };
        let state = &mut *self.outbox.state.lock();
        state.reader.write(&message, None, &mut state.lines);
        state.send(self.timing);
        if std::mem::take(&mut state.progress) == Progress::Awaited {
            state.wake();
        }
    }
}
