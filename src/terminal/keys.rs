//! Turns what a terminal sends into key presses, in a few bytes of state.
//!
//! A general escape parser would take the letter after a lone Esc as part of a sequence.

use tui_input::InputRequest::{self, *};

const ESCAPE: u8 = 0x1b;
/// More than any key's sequence has, such as the `1;5` of Ctrl and an arrow.
const LONGEST_PARAMETERS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Edit(InputRequest),
    Enter,
    Tab,
    Up,
    Down,
    CtrlC,
    CtrlD,
    CtrlL,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Text,
    Escape,
    /// An Esc that ended its packet. It was a key, unless a sequence was cut in two.
    LoneEscape,
    /// After `ESC [`.
    Sequence,
    /// After `ESC O`.
    Keypad,
}

/// Pasted text is only ever typed. Its lines are joined, and none is run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Paste {
    Begun,
    InText,
    AfterBreak,
}

#[derive(Default)]
pub struct Keys {
    state: State,
    /// The start of a character, or a sequence's parameters.
    partial: Vec<u8>,
    paste: Option<Paste>,
}

impl Keys {
    pub fn feed(&mut self, byte: u8, mut press: impl FnMut(Key)) {
        let mut keys = Vec::new();
        self.decode(byte, |key| keys.push(key));
        for key in keys {
            match (self.paste, key) {
                (None, _) => press(key),
                (Some(Paste::InText), Key::Enter | Key::Tab) => {
                    self.paste = Some(Paste::AfterBreak)
                }
                (Some(paste), Key::Edit(InsertChar(_))) => {
                    if paste == Paste::AfterBreak {
                        press(Key::Edit(InsertChar(' ')));
                    }
                    self.paste = Some(Paste::InText);
                    press(key);
                }
                _ => {}
            }
        }
    }

    fn decode(&mut self, byte: u8, mut press: impl FnMut(Key)) {
        match (std::mem::take(&mut self.state), byte) {
            (_, ESCAPE) => {
                self.partial.clear();
                self.state = State::Escape;
            }
            (State::Escape | State::LoneEscape, b'[') => self.state = State::Sequence,
            (State::Escape, b'O') => self.state = State::Keypad,
            (State::Escape, 0x7f) => press(Key::Edit(DeletePrevWord)),
            (State::Escape, b'b') => press(Key::Edit(GoToPrevWord)),
            (State::Escape, b'f') => press(Key::Edit(GoToNextWord)),
            (State::Escape, b'd') => press(Key::Edit(DeleteNextWord)),
            (State::Sequence, b'~') if matches!(&self.partial[..], b"200" | b"201") => {
                self.paste = (std::mem::take(&mut self.partial) == b"200").then_some(Paste::Begun);
            }
            (State::Sequence, 0x20..=0x3f) => {
                self.partial.extend((self.partial.len() < LONGEST_PARAMETERS).then_some(byte));
                self.state = State::Sequence;
            }
            (State::Sequence | State::Keypad, 0x40..=0x7e) => {
                sequence(&std::mem::take(&mut self.partial), byte).into_iter().for_each(press);
            }
            (State::Sequence, _) => {
                self.partial.clear();
                self.text(byte, press);
            }
            _ => self.text(byte, press),
        }
    }

    pub fn end_packet(&mut self) {
        if self.state == State::Escape {
            self.state = State::LoneEscape;
        }
    }

    fn text(&mut self, byte: u8, mut press: impl FnMut(Key)) {
        self.partial.push(byte);
        if std::str::from_utf8(&self.partial).is_err_and(|error| error.error_len().is_none()) {
            return;
        }
        String::from_utf8_lossy(&self.partial).chars().filter_map(character).for_each(&mut press);
        self.partial.clear();
    }
}

fn character(character: char) -> Option<Key> {
    Some(match character {
        '\r' | '\n' => Key::Enter,
        '\t' => Key::Tab,
        '\x08' | '\x7f' => Key::Edit(DeletePrevChar),
        // Ctrl and a letter, as in a shell.
        '\x01'..='\x1a' => match character as u8 + b'@' {
            b'A' => Key::Edit(GoToStart),
            b'B' => Key::Edit(GoToPrevChar),
            b'C' => Key::CtrlC,
            b'D' => Key::CtrlD,
            b'E' => Key::Edit(GoToEnd),
            b'F' => Key::Edit(GoToNextChar),
            b'K' => Key::Edit(DeleteTillEnd),
            b'L' => Key::CtrlL,
            b'N' => Key::Down,
            b'P' => Key::Up,
            b'U' => Key::Edit(DeleteFromStart),
            b'W' => Key::Edit(DeletePrevWord),
            _ => return None,
        },
        '\u{feff}' => return None,
        _ if character.is_control() => return None,
        _ => Key::Edit(InsertChar(character)),
    })
}

fn sequence(parameters: &[u8], last: u8) -> Option<Key> {
    Some(match (parameters, last) {
        (_, b'A') => Key::Up,
        (_, b'B') => Key::Down,
        (b"", b'C') => Key::Edit(GoToNextChar),
        (b"", b'D') => Key::Edit(GoToPrevChar),
        (_, b'C') => Key::Edit(GoToNextWord),
        (_, b'D') => Key::Edit(GoToPrevWord),
        (_, b'H') | (b"1" | b"7", b'~') => Key::Edit(GoToStart),
        (_, b'F') | (b"4" | b"8", b'~') => Key::Edit(GoToEnd),
        (b"3", b'~') => Key::Edit(DeleteNextChar),
        _ => return None,
    })
}
