//! Brings the terminal up to date.
//!
//! The table, the status row and the input line are a footer, which is erased, written over by
//! new lines of the story, and drawn again below them. Between frames, the only mode that is
//! left changed is the marking of pastes, which shells set for themselves.

use std::fmt::Write;
use std::time::Instant;

use unicode_width::UnicodeWidthStr;

use super::editor::Editor;
use super::row::{BOLD, Row};
use super::{status, story, table};
use crate::protocol::Mode;
use crate::table::Scene;

pub const PROMPT: &str = "> ";
const ERASE_TO_END_OF_ROW: &str = "\x1b[K";
const ERASE_TO_END_OF_SCREEN: &str = "\x1b[J";
const TO_TOP: &str = "\x1b[H";
const TO_BOTTOM: &str = "\x1b[999B";
/// A terminal may think a name wider than we do. It must not wrap the footer then.
const WRAPPING_OFF: &str = "\x1b[?7l";
const WRAPPING_ON: &str = "\x1b[?7h";
const MARK_PASTES: &str = "\x1b[?2004h";
const STOP_MARKING_PASTES: &str = "\x1b[?2004l";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    columns: usize,
    rows: usize,
}

impl Size {
    /// A client that does not know its size sends zeroes.
    pub fn new(columns: u32, rows: u32) -> Self {
        let or = |size: u32, usual: u32| if size == 0 { usual } else { size };
        Self { columns: or(columns, 80).clamp(16, 250) as usize, rows: or(rows, 24) as usize }
    }

    /// Of the footer. Terminals disagree on where the cursor is after the last column.
    fn width(self) -> usize {
        self.columns - 1
    }
}

/// How much has to be drawn. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stale {
    Input,
    Status,
    Footer,
    Everything,
}

pub struct Screen {
    pub size: Size,
    pub mode: Mode,
    /// Whole lines of the story, which no frame has taken yet.
    pub untold: String,
    pub scene: Option<Box<Scene>>,
    stale: Option<Stale>,
    /// How many rows of the footer are above the input line, if it is drawn.
    footer: Option<usize>,
    /// Without a footer, what stands on the input line, and whether the cursor is at its end.
    typed: (String, bool),
    marks_pastes: bool,
}

impl Screen {
    pub fn new(size: Size, mode: Mode) -> Self {
        Self {
            size,
            mode,
            untold: String::new(),
            scene: None,
            stale: None,
            footer: None,
            typed: (String::new(), true),
            marks_pastes: false,
        }
    }

    pub fn mark(&mut self, stale: Stale) {
        self.stale = self.stale.max(Some(stale));
    }

    /// What to send now. It is empty if nothing has changed.
    pub fn frame(&mut self, editor: &Editor, now: Instant) -> String {
        let mut out = String::new();
        match (self.stale.take(), self.mode) {
            (None, _) => {}
            (Some(stale), Mode::Color) => self.draw(stale, editor, now, &mut out),
            (Some(_), _) => self.write_plainly(editor, &mut out),
        }
        out
    }

    /// Leaves the story, and the cursor on an empty row below it.
    pub fn last_frame(&mut self) -> String {
        let mut out = String::new();
        self.write_plainly(&Editor::default(), &mut out);
        out.extend(self.marks_pastes.then_some(STOP_MARKING_PASTES));
        out
    }

    fn draw(&mut self, stale: Stale, editor: &Editor, now: Instant, out: &mut String) {
        if !std::mem::replace(&mut self.marks_pastes, true) {
            out.push_str(MARK_PASTES);
        }
        let width = self.size.width();
        let mut rows = Vec::new();
        let (stale, mut height) = match self.footer {
            Some(height) => (stale, height),
            None => (Stale::Footer, 0),
        };
        match stale {
            Stale::Input => {}
            Stale::Status => move_up(1, out),
            Stale::Footer | Stale::Everything => {
                if stale == Stale::Everything {
                    out.extend([TO_TOP, ERASE_TO_END_OF_SCREEN]);
                    (self.footer, height) = (None, 0);
                }
                if !self.erase_footer(out) {
                    out.extend(["\r", ERASE_TO_END_OF_ROW, TO_BOTTOM]);
                }
                let written = self.write_story(out);
                let room = (self.size.rows / 2).saturating_sub(2);
                if let Some(scene) = self.scene.as_deref().filter(|_| room > 0) {
                    rows = table::draw(scene, width, room);
                }
                // When the table shrinks, empty rows keep the input line at the bottom.
                let gap = height.saturating_sub(written + rows.len() + 1);
                out.push_str(&"\r\n".repeat(gap));
                self.footer = Some(gap + rows.len() + 1);
            }
        }
        rows.extend(
            (stale >= Stale::Status).then(|| status::draw(self.scene.as_deref(), now, width)),
        );

        out.extend(["\r", WRAPPING_OFF]);
        for row in rows.iter().map(Row::as_str) {
            out.extend([row, ERASE_TO_END_OF_ROW, "\r\n"]);
        }
        let (line, cursor) = editor.window(width - PROMPT.len());
        let _ = write!(out, "{BOLD}{PROMPT}{BOLD:#}{line}{ERASE_TO_END_OF_ROW}{WRAPPING_ON}");
        move_left(line.width().saturating_sub(cursor), out);
    }

    /// For a screen reader, which would read out again whatever is written again.
    fn write_plainly(&mut self, editor: &Editor, out: &mut String) {
        if self.erase_footer(out) {
            self.typed = (String::new(), true);
        }
        let (line, cursor) = editor.window(self.size.width());
        let mut text = String::new();
        self.write_story(&mut text);
        text += &line;
        let (typed, at_end) = &self.typed;
        match text.strip_prefix(typed.as_str()).filter(|_| *at_end) {
            Some(more) => out.push_str(more),
            None => out.extend(["\r", ERASE_TO_END_OF_ROW, &text]),
        }
        let after_cursor = line.width().saturating_sub(cursor);
        move_left(after_cursor, out);
        self.typed = (line, after_cursor == 0);
    }

    /// Returns whether there was one.
    fn erase_footer(&mut self, out: &mut String) -> bool {
        let Some(height) = self.footer.take() else { return false };
        move_up(height, out);
        out.extend(["\r", ERASE_TO_END_OF_SCREEN]);
        true
    }

    /// Returns how many rows that took.
    fn write_story(&mut self, out: &mut String) -> usize {
        let width = if self.mode == Mode::Json { usize::MAX } else { self.size.columns };
        let untold = std::mem::take(&mut self.untold);
        let rows = untold.lines().flat_map(|line| story::wrap(line, width));
        rows.map(|row| out.extend([&row, "\r\n"])).count()
    }
}

fn move_up(rows: usize, out: &mut String) {
    let _ = write!(out, "\x1b[{rows}A");
}

fn move_left(columns: usize, out: &mut String) {
    if columns > 0 {
        let _ = write!(out, "\x1b[{columns}D");
    }
}
