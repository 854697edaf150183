//! Turns what any terminal sends into lines, in bounded memory.
//!
//! Bytes pass through two small state machines: `telnet` takes out telnet's commands, and `line`
//! applies line endings, erasing and escape sequences. A bad line is an item, not an error, so
//! the stream goes on after it.

mod line;
mod telnet;

#[cfg(any(test, fuzzing))]
pub mod invariants;
#[cfg(test)]
mod tests;

use std::io;

use bytes::{Buf, BytesMut};
pub use line::LONGEST_LINE;
use line::Line;
use telnet::{Signal, Telnet};
use tokio_util::codec::Decoder;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// Never blank, and free of ASCII control characters.
    Line(String),
    Bad(BadLine),
    /// Bytes to send back, refusing a telnet option.
    Answer([u8; 3]),
    /// Ctrl-D.
    EndOfInput,
    /// The first line of a web request.
    Http,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLine {
    #[error("that line is over {LONGEST_LINE} bytes, so it was not run. Send a shorter one")]
    TooLong,
    #[error("that line is not valid UTF-8, so it was not run. Type it again, and send UTF-8")]
    NotUtf8,
    #[error("that line has NUL bytes, as UTF-16 does, so it was not run. Please send UTF-8")]
    Utf16,
    #[error("the last line had no line ending, so it was not run. End each command with a newline")]
    Unfinished,
}

#[derive(Debug, Default)]
pub struct LineCodec {
    telnet: Telnet,
    line: Line,
}

impl LineCodec {
    /// The read buffer's size. Commands are short, and there is one buffer for each connection.
    pub const BUFFER: usize = 128;

    fn feed(&mut self, byte: u8) -> Option<Item> {
        match self.telnet.feed(byte)? {
            Signal::Data(byte) => return self.line.feed(byte),
            Signal::Answer(bytes) => return Some(Item::Answer(bytes)),
            Signal::EndOfInput => return Some(Item::EndOfInput),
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

impl Decoder for LineCodec {
    type Item = Item;
    type Error = io::Error;

    fn decode(&mut self, source: &mut BytesMut) -> io::Result<Option<Item>> {
        let found = source.iter().zip(1..).find_map(|(&byte, used)| Some((self.feed(byte)?, used)));
        let (item, used) = found.unzip();
        source.advance(used.unwrap_or(source.len()));
        if source.is_empty() {
            // Rewinds the buffer, so that the next command is not read in two parts.
            source.reserve(Self::BUFFER);
        }
        Ok(item)
    }

    fn decode_eof(&mut self, source: &mut BytesMut) -> io::Result<Option<Item>> {
        Ok(self
            .decode(source)?
            .or_else(|| self.line.finish().map(|_| Item::Bad(BadLine::Unfinished))))
    }
}
