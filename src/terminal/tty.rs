//! What each key does, and what each piece of news makes stale.

use std::time::{Duration, Instant};

use tui_input::InputRequest;

use super::completion;
use super::editor::{self, Editor};
use super::keys::{Key, Keys};
use super::row::DIM;
use super::screen::{PROMPT, Screen, Size, Stale};
use crate::protocol::{BadLine, LONGEST_LINE, Mode, Received};
use crate::table::Scene;

pub(super) const BYTES_AT_ONCE: usize = 64;

pub struct Terminal {
    keys: Keys,
    editor: Editor,
    screen: Screen,
}

impl Terminal {
    pub fn new(size: Size, mode: Mode) -> Self {
        Self { keys: Keys::default(), editor: Editor::default(), screen: Screen::new(size, mode) }
    }

    /// Takes a little of what the keyboard has sent, and nothing past the end of a line or a Tab.
    pub fn read(&mut self, bytes: &mut &[u8]) -> Option<Received> {
        let (mut keys, mut received) = (std::mem::take(&mut self.keys), None);
        for _ in 0..BYTES_AT_ONCE {
            let Some(&byte) = bytes.split_off_first() else { break };
            keys.feed(byte, |key| received = self.press(key));
            if received.is_some() || byte == b'\t' {
                break;
            }
        }
        if bytes.is_empty() {
            keys.end_packet();
        }
        self.keys = keys;
        received
    }

    fn press(&mut self, key: Key) -> Option<Received> {
        self.screen.mark(Stale::Input);
        match key {
            Key::Enter => return self.enter(),
            Key::CtrlC | Key::CtrlD if self.editor.line().is_empty() => {
                return Some(Received::Quit);
            }
            Key::CtrlC => self.editor.clear(),
            Key::CtrlD => self.editor.edit(InputRequest::DeleteNextChar),
            Key::CtrlL => self.screen.mark(Stale::Everything),
            Key::Edit(request) => self.editor.edit(request),
            Key::Up => self.editor.recall_older(),
            Key::Down => self.editor.recall_newer(),
            Key::Tab => self.complete(),
        }
        None
    }

    fn enter(&mut self) -> Option<Received> {
        let line = self.editor.take();
        if line.trim().is_empty() {
            return None;
        }
        self.remark(PROMPT, &editor::masked(&line));
        Some(match line {
            _ if line.len() > LONGEST_LINE => Received::Bad(BadLine::TooLong),
            _ if line.contains(char::REPLACEMENT_CHARACTER) => Received::Bad(BadLine::NotUtf8),
            _ => Received::Line(line),
        })
    }

    fn complete(&mut self) {
        let typed = self.editor.before_cursor();
        let (earlier, word) = typed.split_at(typed.rfind(' ').map_or(0, |space| space + 1));
        let candidates = completion::candidates(earlier, word, self.screen.scene.as_deref());
        let shared = completion::common_start(&candidates);
        match candidates.as_slice() {
            [] => {}
            [only] => self.editor.replace(word.len(), &format!("{only} ")),
            _ if shared.len() > word.len() => self.editor.replace(word.len(), shared),
            _ => self.remark("", &candidates.join(" ")),
        }
    }

    /// Adds a line of the terminal's own to the story.
    fn remark(&mut self, mark: &str, text: &str) {
        match self.screen.mode {
            Mode::Color => self.tell(&format!("{DIM}{mark}{text}{DIM:#}\n")),
            _ => self.tell(&format!("{text}\n")),
        }
    }

    /// Adds whole lines to the story.
    pub fn tell(&mut self, lines: &str) {
        self.screen.untold.push_str(lines);
        self.screen.mark(Stale::Footer);
    }

    /// The bytes of the story that no frame has taken yet.
    pub fn untold(&self) -> usize {
        self.screen.untold.len()
    }

    pub fn show(&mut self, scene: Option<Box<Scene>>) {
        if self.screen.scene != scene {
            self.screen.scene = scene;
            self.screen.mark(Stale::Footer);
        }
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.screen.mode = mode;
        self.screen.mark(Stale::Footer);
    }

    pub fn resize(&mut self, size: Size) {
        if std::mem::replace(&mut self.screen.size, size) != size {
            self.screen.mark(Stale::Footer);
        }
    }

    /// When the clock on show next changes.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let deadline =
            self.screen.scene.as_ref().filter(|_| self.screen.mode == Mode::Color)?.deadline?;
        let left = deadline.checked_duration_since(now + Duration::from_millis(1))?;
        Some(deadline - Duration::from_secs(left.as_secs()))
    }

    pub fn tick(&mut self) {
        self.screen.mark(Stale::Status);
    }

    /// What to send to bring the screen up to date.
    pub fn frame(&mut self, now: Instant) -> String {
        self.screen.frame(&self.editor, now)
    }

    pub fn last_frame(&mut self) -> String {
        self.screen.last_frame()
    }
}
