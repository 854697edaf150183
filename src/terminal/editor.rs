//! The line being typed, and those before it.

use std::collections::VecDeque;

use tui_input::{Input, InputRequest};
use unicode_width::UnicodeWidthStr;

use crate::protocol::LONGEST_LINE;

/// The oldest lines are forgotten beyond either of these.
const HISTORY_LINES: usize = 32;
const HISTORY_BYTES: usize = 1024;

#[derive(Default)]
pub struct Editor {
    input: Input,
    /// The latest line is first.
    history: VecDeque<String>,
    /// Which line of the history is shown, and what was being typed before that.
    recalled: Option<(usize, String)>,
}

impl Editor {
    pub fn line(&self) -> &str {
        self.input.value()
    }

    pub fn before_cursor(&self) -> &str {
        let line = self.line();
        line.char_indices().nth(self.input.cursor()).map_or(line, |(end, _)| &line[..end])
    }

    /// A line may grow just past the limit, so that it is refused and not run cut short.
    pub fn edit(&mut self, request: InputRequest) {
        if self.line().len() <= LONGEST_LINE || !matches!(request, InputRequest::InsertChar(_)) {
            self.input.handle(request);
        }
    }

    /// Puts `new` in the place of `old`, which is what stands before the cursor.
    pub fn replace(&mut self, old_bytes: usize, new: &str) {
        let (before, after) = self.line().split_at(self.before_cursor().len());
        let before = format!("{}{new}", &before[..before.len() - old_bytes]);
        if before.len() + after.len() <= LONGEST_LINE {
            self.input = Input::new(format!("{before}{after}")).with_cursor(before.chars().count());
        }
    }

    pub fn recall_older(&mut self) {
        let index = self.recalled.as_ref().map_or(0, |(index, _)| index + 1);
        let Some(older) = self.history.get(index) else { return };
        let shown = std::mem::replace(&mut self.input, older.as_str().into());
        let draft = self.recalled.take().map_or_else(|| shown.into(), |(_, draft)| draft);
        self.recalled = Some((index, draft));
    }

    pub fn recall_newer(&mut self) {
        match self.recalled.take() {
            Some((0, draft)) => self.input = draft.into(),
            Some((index, draft)) => {
                self.input = self.history[index - 1].as_str().into();
                self.recalled = Some((index - 1, draft));
            }
            None => {}
        }
    }

    pub fn clear(&mut self) {
        (self.input, self.recalled) = Default::default();
    }

    /// Ends the line. One with a secret in it is not remembered.
    pub fn take(&mut self) -> String {
        let line = String::from(std::mem::take(&mut self.input));
        self.recalled = None;
        if !line.trim().is_empty() && masked(&line) == line && self.history.front() != Some(&line) {
            self.history.push_front(line.clone());
            self.history.truncate(HISTORY_LINES);
            while self.history.iter().map(String::len).sum::<usize>() > HISTORY_BYTES {
                self.history.pop_back();
            }
        }
        line
    }

    /// The part of the line that shows in `columns`, and the cursor's column in it.
    pub fn window(&self, columns: usize) -> (String, usize) {
        let mut shown = Input::new(masked(self.line())).with_cursor(self.input.cursor());
        let hidden = shown.visual_scroll(columns);
        let cursor = shown.visual_cursor() - hidden;
        let line = shown.value_and_reset();
        let mut starts = line.char_indices().map(|(start, _)| start).chain([line.len()]);
        let start = starts.find(|&start| line[..start].width() >= hidden).unwrap_or_default();
        (super::row::clip(&line[start..], columns).to_owned(), cursor)
    }
}

/// The line with a star for each character of a password or a key.
pub fn masked(line: &str) -> String {
    let verb = line.split_whitespace().next().unwrap_or_default();
    let open_words = match verb.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase().as_str() {
        "password" | "resume" => 1,
        "login" | "signin" => 2,
        "log" | "sign" => 3,
        _ => usize::MAX,
    };
    let stars = |secret: &str| "*".repeat(secret.chars().count());
    let (mut shown, mut words, mut in_password) = (String::new(), 0, false);
    for piece in line.split_inclusive(char::is_whitespace) {
        let word = piece.trim_end();
        // A room's password goes on to the next option, spaces and all.
        let (option, value) = word.split_at(word.find('=').map_or(0, |sign| sign + 1));
        if !option.is_empty() {
            in_password = option.eq_ignore_ascii_case("password=");
        }
        match in_password {
            _ if words >= open_words => shown += &stars(piece),
            true => shown += &format!("{option}{}{}", stars(value), &piece[word.len()..]),
            false => shown += piece,
        }
        words += usize::from(!word.is_empty());
    }
    shown
}
