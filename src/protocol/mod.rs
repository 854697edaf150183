//! Commands and messages, each defined once for the server and its clients. protocol.md is their
//! reference.

mod command;
mod error;
mod invite;
mod json;
mod line;
mod message;
mod notice;
mod occupants;
mod operator;
mod refusal;
mod replies;
mod settings;
mod standings;
mod text;

#[cfg(fuzzing)]
pub use command::invariants::check as check_parser;
pub use command::{
    Action, Chat, Command, Join, OwnerCommand, RoomCommand, Stake, Verb, help, verbs,
};
pub use error::{Code, Error};
pub use invite::Invite;
pub use line::{BadLine, LONGEST_LINE, Received};
pub use message::{Departure, Farewell, Invitation, Joined, Message, TableMessage};
pub use notice::{Notice, NoticeCode};
pub use occupants::{Occupant, Occupants};
pub use operator::{
    ConnectionRow, Order, Report, SanctionRow, Target, for_how_long, network_of, network_text,
    overview as operators_help,
};
pub use refusal::Refusal;
pub use replies::{Listing, ScoreRow, Scores, TopRow};
pub use settings::{RoomConfig, RoomOptions, Settings};
pub use standings::{Ranking, RankingRow};
pub use text::greeting;

use crate::engine::page::{Ink, Memory, Page};
use crate::engine::{PlayerId, keywords};

keywords! {
    /// How a connection is written to.
    #[derive(Default)]
    pub enum Mode {
        #[default]
        Text = "text",
        Json = "json",
        Color = "color",
    }
}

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
            message.write_json(out);
        }
        Mode::Text | Mode::Color => {
            let (start, ink) = (out.len(), Ink { color: mode == Mode::Color });
            text::render(message, &mut Page { out, reader, ink, memory });
            let text = out.split_off(start);
            push_with_crlf(&text, out);
        }
    }
}

fn push_with_crlf(lines: &[u8], out: &mut Vec<u8>) {
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', lines) {
        out.extend_from_slice(&lines[start..end]);
        out.extend_from_slice(b"\r\n");
        start = end + 1;
    }
}
