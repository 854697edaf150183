//! Turns what any terminal sends into lines, in bounded memory.
//!
//! Bytes pass through two small state machines: `telnet` takes out telnet's commands, and `line`
//! applies line endings, erasing and escape sequences. The stream goes on after a bad line.

use super::line::Line;
use super::telnet::{Signal, Telnet};
use crate::protocol::{BadLine, Received};

#[derive(Debug, Default)]
pub struct LineDecoder {
    telnet: Telnet,
    pub(super) line: Line,
}

impl LineDecoder {
    /// Consumes `bytes` up to the end of a line. What telnet must be told is added to `answers`.
    pub fn decode(&mut self, bytes: &mut &[u8], answers: &mut Vec<u8>) -> Option<Received> {
        std::iter::from_fn(|| bytes.split_off_first()).find_map(|&byte| self.feed(byte, answers))
    }

    /// At the end of input.
    pub fn finish(&mut self) -> Option<Received> {
        self.line.finish().map(|_| Received::Bad(BadLine::Unfinished))
    }

    fn feed(&mut self, byte: u8, answers: &mut Vec<u8>) -> Option<Received> {
        match self.telnet.feed(byte)? {
            Signal::Data(byte) => return self.line.feed(byte),
            Signal::Answer(bytes) => answers.extend(bytes),
            Signal::EndOfInput => return Some(Received::Quit),
            // It wants a visible answer, and PING has one for every mode.
            Signal::AreYouThere => return Some(Received::Line("PING".to_owned())),
            Signal::Stray(byte) => {
                self.line.spoil(BadLine::NotUtf8);
                return self.line.feed(byte);
            }
            Signal::EraseCharacter => self.line.erase_character(),
            Signal::EraseLine => self.line.erase(),
        }
        None
    }
}
