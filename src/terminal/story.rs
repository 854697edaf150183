//! The lines that scroll. The terminal's own scrollback keeps them, and the server only enough to
//! fill a window again.

use std::borrow::Cow;

use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

const KEPT_BYTES: usize = 2048;
const CHAT: &str = "[chat] ";
const BELL: char = '\x07';

#[derive(Default)]
pub struct Story {
    /// Whole lines, of which the first `shown` bytes have been sent.
    text: String,
    shown: usize,
}

impl Story {
    pub fn add(&mut self, lines: &str) {
        self.text.reserve_exact(lines.len());
        self.text.push_str(lines);
    }

    pub fn unshown(&self) -> &str {
        &self.text[self.shown..]
    }

    pub fn mark_shown(&mut self) {
        self.text.retain(|character| character != BELL);
        let excess = self.text.len().saturating_sub(KEPT_BYTES);
        if excess > 0 {
            let line_end = memchr::memchr(b'\n', &self.text.as_bytes()[excess..]);
            self.text.drain(..line_end.map_or(self.text.len(), |end| excess + end + 1));
            self.text.shrink_to(KEPT_BYTES);
        }
        self.shown = self.text.len();
    }

    pub fn show_again(&mut self) {
        self.shown = 0;
    }
}

/// Breaks a line between words. No row of chat can then pass for the dealer's, or another player's.
pub fn wrap(line: &str, width: usize) -> Vec<Cow<'_, str>> {
    if display_width(line) <= width {
        return vec![line.into()];
    }
    let indent = match line.split_inclusive(": ").next().filter(|_| line.starts_with(CHAT)) {
        Some(mark) if display_width(mark) <= width / 2 => mark,
        Some(_) => "[chat] … ",
        None => "  ",
    };
    let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(line, options.subsequent_indent(indent))
}
