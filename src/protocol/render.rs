//! Messages as the bytes that a reader is sent.

use serde_json::value::to_raw_value;

use super::{Message, Mode, text};
use crate::engine::PlayerId;
use crate::engine::page::{Ink, Memory, Page};
use crate::records::Passage;

const PLAIN_DATA: &str = "messages are plain data";

/// Appends `message` to `out` as whole lines that end in CRLF, or nothing if this reader has no
/// use for it. In JSON, the bytes are the same for every `reader`.
pub fn render(
    message: &Message,
    mode: Mode,
    reader: Option<PlayerId>,
    memory: &mut Memory,
    out: &mut Vec<u8>,
) {
    match mode {
        Mode::Json => {
            memory.forget_round();
            if let Some(json) = message.on_the_wire() {
                serde_json::to_writer(&mut *out, &json).expect(PLAIN_DATA);
                out.extend_from_slice(b"\r\n");
            }
        }
        Mode::Text | Mode::Color => {
            let (start, ink) = (out.len(), Ink { color: mode == Mode::Color });
            text::render(message, &mut Page { out, reader, ink, memory });
            let text = out.split_off(start);
            let lines = text.split_inclusive(|&byte| byte == b'\n');
            for line in lines.filter_map(|line| line.strip_suffix(b"\n")) {
                out.extend_from_slice(line);
                out.extend_from_slice(b"\r\n");
            }
        }
    }
}

/// A round's messages, each with the one player that it was for, in both JSON and a watcher's text.
pub fn retell(story: &[(Option<PlayerId>, Message)]) -> Vec<Passage> {
    let memory = &mut Memory::default();
    let passages = story.chunk_by(|one, next| one.0 == next.0).map(|told| {
        let (only_for, mut out) = (told[0].0, Vec::new());
        let mut page = Page { out: &mut out, reader: only_for, ink: Ink { color: false }, memory };
        page.is_news("cards");
        told.iter().for_each(|(_, message)| text::render(message, &mut page));
        page.release();
        let json = told.iter().filter_map(|(_, message)| message.on_the_wire());
        let events = json.map(|json| to_raw_value(&json).expect(PLAIN_DATA)).collect();
        Passage { only_for, events, text: String::from_utf8_lossy(&out).into_owned() }
    });
    passages.collect()
}
