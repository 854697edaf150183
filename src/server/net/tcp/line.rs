//! The line being typed.

use crate::protocol::{BadLine, LONGEST_LINE, Received};

/// Holds any move. A power of two, so that doubling it never goes past the longest line.
const USUAL_LINE: usize = 32;
const CTRL_D: u8 = 0x04;
const BELL: u8 = 0x07;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
const HTTP_METHODS: [&[u8]; 8] =
    [b"GET", b"POST", b"PUT", b"HEAD", b"OPTIONS", b"PATCH", b"DELETE", b"PRI"];

/// Where we are in an escape sequence, such as an arrow key's. All of it is dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Escape {
    #[default]
    Outside,
    Begun,
    /// After `ESC [` or `ESC O`, until a final letter.
    Sequence,
    /// After `ESC ]`, until a bell or another escape.
    String,
}

#[derive(Debug, Default)]
pub struct Line {
    bytes: Vec<u8>,
    escape: Escape,
    fault: Option<BadLine>,
}

impl Line {
    pub fn feed(&mut self, byte: u8) -> Option<Received> {
        match (std::mem::take(&mut self.escape), byte) {
            // The LF or NUL that may follow a CR makes a blank line, which is nothing.
            (_, b'\r' | b'\n') => return self.finish(),
            (_, ESCAPE) => self.escape = Escape::Begun,
            (Escape::Begun, b'[' | b'O') | (Escape::Sequence, 0x20..=0x3f) => {
                self.escape = Escape::Sequence
            }
            (Escape::Begun, b'\\') | (Escape::Sequence, 0x40..=0x7e) | (Escape::String, BELL) => {}
            (Escape::Begun, b']') | (Escape::String, _) => self.escape = Escape::String,
            (_, CTRL_D) if self.bytes.is_empty() => return Some(Received::Quit),
            (_, BACKSPACE | DELETE) => self.erase_character(),
            (_, CTRL_U) => self.erase(),
            (_, 0) if !self.bytes.is_empty() => self.spoil(BadLine::Utf16),
            (_, b'\t') => self.push(b' '),
            (_, ..0x20) => {}
            _ => self.push(byte),
        }
        None
    }

    fn push(&mut self, byte: u8) {
        if self.bytes.len() == LONGEST_LINE {
            return self.spoil(BadLine::TooLong);
        }
        self.bytes.reserve(USUAL_LINE.saturating_sub(self.bytes.len()));
        self.bytes.push(byte);
        if self.bytes == BYTE_ORDER_MARK {
            self.bytes.clear();
        }
    }

    pub fn spoil(&mut self, fault: BadLine) {
        // UTF-16 explains any other fault.
        if self.fault != Some(BadLine::Utf16) {
            self.fault = Some(fault);
        }
    }

    pub fn erase_character(&mut self) {
        let is_continuation = |byte: u8| byte & 0xc0 == 0x80;
        while self.bytes.pop().is_some_and(is_continuation) {}
    }

    pub fn erase(&mut self) {
        *self = Self::default();
    }

    #[cfg(any(test, fuzzing))]
    pub fn capacity(&self) -> usize {
        self.bytes.capacity()
    }

    /// Ends the line. A blank one is no item.
    pub fn finish(&mut self) -> Option<Received> {
        let Self { bytes, fault, .. } = std::mem::take(self);
        // Checked first: a web page could hide its request line behind a long address.
        if is_web_request(&bytes) {
            return Some(Received::WebRequest);
        }
        match (fault, String::from_utf8(bytes)) {
            (Some(fault), _) => Some(Received::Bad(fault)),
            (None, Err(_)) => Some(Received::Bad(BadLine::NotUtf8)),
            (None, Ok(line)) => (!line.trim().is_empty()).then_some(Received::Line(line)),
        }
    }
}

/// Whether these bytes begin as an HTTP request does.
pub fn is_web_request(bytes: &[u8]) -> bool {
    let targets = [&b" /"[..], b" * HTTP/", b" http://"];
    let mut after_method = HTTP_METHODS.iter().filter_map(|method| bytes.strip_prefix(*method));
    after_method.any(|rest| targets.iter().any(|target| rest.starts_with(target)))
}
