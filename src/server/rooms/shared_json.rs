//! JSON is the same for every reader, so a room renders it once.

use std::ops::Range;

use crate::engine::page::Memory;
use crate::protocol::{self, Message, Mode};
use crate::table::To;

/// Enough for most lines, and for any `ok`.
const USUAL_LINE: usize = 128;

pub struct SharedJson<'a> {
    bytes: Vec<u8>,
    /// The lines that some readers may not get: what is not for all, and chat, which they can ignore.
    particular: Vec<(Range<usize>, &'a (To, Message))>,
}

impl<'a> SharedJson<'a> {
    pub fn of(messages: &'a [(To, Message)]) -> Self {
        let mut bytes = Vec::with_capacity(messages.len() * USUAL_LINE);
        let (mut particular, mut memory) = (Vec::new(), Memory::default());
        for said @ (to, message) in messages {
            let start = bytes.len();
            protocol::render(message, Mode::Json, None, &mut memory, &mut bytes);
            if bytes.len() > start && (*to != To::All || matches!(message, Message::Chat { .. })) {
                particular.push((start..bytes.len(), said));
            }
        }
        Self { bytes, particular }
    }

    /// Appends the lines of one reader.
    pub fn copy(&self, mut hears: impl FnMut(&(To, Message)) -> bool, out: &mut Vec<u8>) {
        out.reserve(self.bytes.len() + USUAL_LINE);
        let mut start = 0;
        for (unheard, _) in self.particular.iter().filter(|(_, said)| !hears(said)) {
            out.extend_from_slice(&self.bytes[start..unheard.start]);
            start = unheard.end;
        }
        out.extend_from_slice(&self.bytes[start..]);
    }
}
