//! How much of a terminal's line a text takes, and what to do with one that takes too much.

use std::borrow::Cow;
use std::fmt::Display;

use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

/// The width of the terminal that text is written for.
pub const COLUMNS: usize = 80;

/// The columns that the widest of these takes. `李` takes two, and a color takes none.
pub fn widest(texts: impl IntoIterator<Item = impl Display>) -> usize {
    texts.into_iter().map(|text| display_width(&text.to_string())).max().unwrap_or(0)
}

/// The text, followed by the spaces that bring it to `width` columns.
pub fn padded(text: impl Display, width: usize) -> String {
    let text = text.to_string();
    let spaces = width.saturating_sub(display_width(&text));
    text + &" ".repeat(spaces)
}

/// `Heading: a, b, c`, on as many lines as it takes to keep each item whole.
pub fn listed(heading: &str, items: &[String]) -> String {
    let (mut text, mut used) = (heading.to_owned(), display_width(heading));
    for item in items {
        let width = display_width(item) + " ,".len();
        if used + width > COLUMNS {
            used = display_width(heading);
            text += &format!("\n{:used$}", "");
        }
        text += &format!(" {item},");
        used += width;
    }
    text.trim_end_matches(',').to_owned()
}

/// Breaks a long line between words. The rest is indented, so that no quoted word begins a line.
pub(super) fn wrap(line: &str) -> Cow<'_, str> {
    if display_width(line) <= COLUMNS {
        return line.into();
    }
    let indent = " ".repeat(line.len() - line.trim_start_matches(' ').len() + 2);
    // A key or a link is of no use in two pieces.
    let options = Options::new(COLUMNS)
        .subsequent_indent(&indent)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(!line.contains("://"));
    textwrap::fill(line, options).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_letters_take_two_columns_and_accents_and_colors_none() {
        assert_eq!(padded("李雷", 5), "李雷 ");
        assert_eq!(padded("Zoe\u{308}", 5), "Zoe\u{308}  ");
        assert_eq!(widest(["\x1b[31m10♥\x1b[0m", "ab"]), 3);
    }

    #[test]
    fn a_line_is_broken_only_past_the_last_column_and_never_inside_a_key() {
        let full = "x".repeat(COLUMNS);
        assert_eq!(wrap(&full), full);
        let start = format!("  {}", "李".repeat(35));
        let wrapped = format!("{start}\n    4fq7-zk0m-8w2c-x9hd");
        assert_eq!(wrap(&format!("{start} 4fq7-zk0m-8w2c-x9hd")), wrapped);
    }

    #[test]
    fn a_list_is_broken_between_its_items() {
        let item = format!("{} 10H 9S", "李".repeat(14));
        let expected = format!("Dealt: {item}, {item},\n       {item}");
        assert_eq!(listed("Dealt:", &vec![item; 3]), expected);
    }

    #[test]
    fn a_long_word_is_cut_unless_it_is_a_link() {
        let word = "x".repeat(COLUMNS);
        assert_eq!(wrap(&format!("{word}{{")), format!("{}\n  xx{{", &word[2..]));
        assert_eq!(wrap(&format!("Open http://{word}")), format!("Open\n  http://{word}"));
    }
}
