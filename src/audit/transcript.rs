//! A saved file as numbered events, however a terminal or an editor wrote it.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;

use super::Fault;
use super::event::Event;

const BYTE_ORDER_MARK: char = '\u{feff}';

pub struct Line {
    /// Counted from 1, as an editor does.
    pub number: usize,
    pub event: Event,
}

/// Passes over all that is not JSON: the greeting, telnet's banner and echoed commands.
pub fn read(file: &[u8]) -> Result<Vec<Line>, Fault> {
    let text = decode(file);
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let mut lines = Vec::new();
    let mut broken = None;
    for (text, number) in text.split(line_end).zip(1..) {
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == BYTE_ORDER_MARK);
        if !text.starts_with('{') {
            continue;
        }
        let Ok(object) = serde_json::from_str::<Value>(text) else {
            broken.get_or_insert(number);
            continue;
        };
        let Some(kind) = object["type"].as_str() else { continue };
        // Only the last line of a connection can have been cut off.
        if let Some(number) = broken.take().filter(|_| kind != "hello") {
            return Err(Fault::at(number, None, "this is not one whole JSON object"));
        }
        match Event::deserialize(&object) {
            Ok(event) => lines.push(Line { number, event }),
            Err(error) => {
                return Err(Fault::at(number, None, format!("cannot read this {kind}: {error}")));
            }
        }
    }
    if lines.is_empty() { Err(Fault::NotJson) } else { Ok(lines) }
}

/// UTF-16 is what `>` writes in Windows PowerShell. Without a mark, its zero bytes give it away.
fn decode(file: &[u8]) -> Cow<'_, str> {
    let unit = match file {
        [0xff, 0xfe, ..] | [1..0x80, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..0x80, ..] => u16::from_be_bytes,
        _ => return String::from_utf8_lossy(file),
    };
    let units: Vec<u16> = file.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units).into()
}
