//! The lines that scroll. Each is sent once, and only the terminal keeps it.

use std::borrow::Cow;

use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

const CHAT: &str = "[chat] ";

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
