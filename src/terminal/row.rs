//! One row of the screen, which never grows past its width.

use std::fmt::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

#[derive(Clone)]
pub struct Row {
    text: String,
    used: usize,
    width: usize,
}

impl Row {
    pub fn new(width: usize) -> Self {
        Self { text: String::new(), used: 0, width }
    }

    pub fn free(&self) -> usize {
        self.width - self.used
    }

    /// Adds as much of `text` as fits.
    pub fn put(&mut self, style: Style, text: &str) -> &mut Self {
        let text = clip(text, self.free());
        if !text.is_empty() {
            self.used += text.width();
            // Writing to a `String` cannot fail.
            let _ = write!(self.text, "{style}{text}{style:#}");
        }
        self
    }

    /// Adds `text` after `gap` spaces, if all of it fits.
    pub fn put_whole(&mut self, gap: usize, style: Style, text: &str) -> &mut Self {
        if !text.is_empty() && gap + text.width() <= self.free() {
            self.skip_to(self.used + gap).put(style, text);
        }
        self
    }

    /// Adds as many of a list's parts as fit, as of `bet 20, all in`. The first matter most.
    pub fn put_parts(&mut self, gap: usize, style: Style, list: &str) -> &mut Self {
        let ends = list.match_indices(", ").map(|(end, _)| end).chain([list.len()]);
        let fitting =
            ends.map(|end| &list[..end]).filter(|start| gap + start.width() <= self.free());
        let longest = fitting.last().unwrap_or_default();
        self.put_whole(gap, style, longest)
    }

    pub fn skip_to(&mut self, column: usize) -> &mut Self {
        self.put(PLAIN, &" ".repeat(column.saturating_sub(self.used)))
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }
}

/// The longest start of `text` that fits in `columns`.
pub fn clip(text: &str, columns: usize) -> &str {
    if text.width() <= columns {
        return text;
    }
    let ends = text.char_indices().map(|(end, _)| end);
    ends.take_while(|&end| text[..end].width() <= columns).last().map_or("", |end| &text[..end])
}
