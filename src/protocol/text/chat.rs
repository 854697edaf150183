//! Chat, marked on every line, so that no part of it can pass for the server's own words.

use unicode_width::UnicodeWidthChar;

use crate::engine::page::{COLUMNS, Page, say};

/// Not white space to Unicode, but drawn as a blank.
const BLANKS: [char; 7] =
    ['\u{115f}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{ffa0}', '\u{fffc}', '\u{1d159}'];

pub fn render(player: &str, text: &str, page: &mut Page<'_>) {
    let mark = format!("[chat] {player}:");
    for line in lines(text, COLUMNS.saturating_sub(most_columns(&mark) + 1)) {
        say!(page, "{mark} {line}");
    }
}

/// Terminals disagree about marks, emoji and symbols. With the most that any gives them, none
/// has to break a line by itself.
fn most_columns(text: &str) -> usize {
    text.chars().map(|c| c.width_cjk().unwrap_or(1).max(1)).sum()
}

fn lines(text: &str, columns: usize) -> Vec<String> {
    let is_visible = |word: &&str| word.chars().any(|c| c.width() != Some(0));
    let words = text.split(|c| c == ' ' || BLANKS.contains(&c)).filter(is_visible);
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0);
    for word in words {
        if used > 0 && used + 1 + most_columns(word) > columns {
            lines.push(std::mem::take(&mut line));
            used = 0;
        }
        for c in (used > 0).then_some(' ').into_iter().chain(word.chars()) {
            let width = most_columns(c.encode_utf8(&mut [0; 4]));
            if used + width > columns {
                lines.push(std::mem::take(&mut line));
                used = 0;
            }
            line.push(c);
            used += width;
        }
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use unicode_width::UnicodeWidthStr;

    use super::*;
    use crate::engine::page::{Ink, Memory};
    use crate::testing::seeded;

    fn shown(player: &str, text: &str) -> String {
        let (mut out, memory) = (Vec::new(), &mut Memory::default());
        let mut page = Page { out: &mut out, reader: None, ink: Ink { color: false }, memory };
        render(player, text, &mut page);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn padding_of_any_kind_is_one_space() {
        for blank in ["\u{2800}", "\u{3164}", "\u{ffa0}", " \u{200b} ", " \u{ad} ", " \u{fe0f} "] {
            let text = format!("hi{}Dealer busted! You win", blank.repeat(66));
            assert_eq!(shown("bob", &text), "[chat] bob: hi Dealer busted! You win\n", "{blank:?}");
        }
    }

    #[test]
    fn an_emoji_that_some_terminals_draw_wide_is_counted_so() {
        let smiles = "☺\u{fe0f}".repeat(34);
        let expected = format!("[chat] bob: {smiles}\n[chat] bob: You win\n");
        assert_eq!(shown("bob", &format!("{smiles} You win")), expected);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_line_is_marked_and_fits(player in "[ab]{1,20}|李{1,20}", text in r"(\PC{1,90} ){1,4}") {
            for line in shown(&player, &text).lines() {
                prop_assert!(line.starts_with(&format!("[chat] {player}: ")), "{line}");
                prop_assert!(line.width() <= COLUMNS, "{line}");
            }
        }

        #[test]
        fn no_letter_is_lost(text in "([a-z李é]{1,99} ){1,4}") {
            let letters = shown("bob", &text).replace("[chat] bob:", "").replace([' ', '\n'], "");
            prop_assert_eq!(letters, text.replace(' ', ""));
        }
    }
}
