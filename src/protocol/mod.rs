//! The wire: bytes to commands, and messages to text or JSON. protocol.md is its reference.

mod codec;
mod command;
mod error;
mod help;
mod json;
mod message;
mod notice;
mod text;

pub use codec::{BadLine, Item, LineCodec};
pub use command::{Chat, Command, Join, Request, Verb};
pub use error::{Code, Error};
pub use message::{Farewell, Listing, Message};
pub use notice::Advisory;
#[cfg(fuzzing)]
pub use {codec::invariants::check as check_decoder, command::invariants::check as check_parser};

use crate::game::keywords;
use crate::table::PlayerId;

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

/// Appends `message` to `out` as whole CRLF lines, or nothing if this reader has no use for it.
/// In JSON, the bytes are the same for every `reader`.
pub fn render(message: &Message, mode: Mode, reader: Option<PlayerId>, out: &mut Vec<u8>) {
    match mode {
        Mode::Json => json::render(message, out),
        Mode::Text | Mode::Color => text::render(message, reader, mode == Mode::Color, out),
    }
}
