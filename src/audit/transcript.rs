//! A saved file as numbered lines of JSON, however a terminal or an editor wrote it.

use serde_json::Value;

use crate::engine::evidence::{Fault, RawLine};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// Several times the longest that a server writes, which is a `history` of 1,000 rounds.
const LONGEST_LINE: usize = 4 << 20;
/// A line of a few bytes takes hundreds once it is read.
const MOST_LINES: usize = 2_000_000;

/// Passes over all that is not JSON: the greeting, telnet's banner and echoed commands.
pub fn read(text: &str) -> Result<Vec<(usize, RawLine<'_>)>, Fault> {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let mut lines = Vec::new();
    let mut broken = None;
    for (text, number) in text.split(line_end).zip(1..) {
        if text.len() > LONGEST_LINE {
            let problem = format!(
                "this line is over the limit of {} MiB, so the server did not write it",
                LONGEST_LINE >> 20
            );
            return Err(Fault::at(number, None, problem));
        }
        if number > MOST_LINES && !text.is_empty() {
            let problem =
                format!("this is over the limit of {MOST_LINES} lines. Check the start, with head");
            return Err(Fault::at(number, None, problem));
        }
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
        lines.push((number, RawLine { kind: kind.to_owned(), json: text }));
    }
    if lines.is_empty() { Err(Fault::NotJson) } else { Ok(lines) }
}
