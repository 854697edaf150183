//! The replies to operators that are more than a sentence.

use std::net::IpAddr;
use std::time::Duration;

use serde::Serialize;

use super::words::{for_how_long, roughly, title};
use crate::engine::Name;
use crate::engine::page::{Page, padded, say, widest};
use crate::protocol::Chat;
use crate::protocol::text::chat;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Report {
    /// `all` tells it from a room's `who`. A list may have only the latest of its `total`.
    Who {
        all: bool,
        total: usize,
        players: Vec<ConnectionRow>,
    },
    /// `others` counts the connections at `address` that were closed, besides the player's own.
    Ban {
        address: Option<String>,
        others: usize,
        message: String,
    },
    Bans {
        total: usize,
        bans: Vec<SanctionRow>,
        mutes: Vec<SanctionRow>,
    },
    Key {
        player: Name,
        key: String,
        registered: bool,
    },
    /// Both lists have the oldest first.
    Chatlog {
        room: Name,
        lines: Vec<ChatRow>,
    },
    Reports {
        reports: Vec<Complaint>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChatRow {
    pub player: Name,
    pub text: Chat,
}

/// What a player has said with `REPORT`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Complaint {
    pub by: Name,
    pub player: Name,
    /// Where it was made, and the reported player's latest chat there.
    pub room: Option<Name>,
    pub said: Vec<Chat>,
    pub reason: Option<Chat>,
    pub seconds_ago: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ConnectionRow {
    pub player: Option<Name>,
    pub room: Option<Name>,
    pub address: IpAddr,
    pub way: &'static str,
    /// Seconds since its latest command.
    pub idle: u64,
    pub registered: bool,
    pub operator: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SanctionRow {
    pub player: Option<Name>,
    pub address: Option<String>,
    /// Both are `None` if it is for good.
    pub until: Option<i64>,
    pub seconds_left: Option<u64>,
    /// If it holds only for the guests at that address, for how long.
    pub guests_seconds_left: Option<u64>,
}

impl Report {
    pub(in crate::protocol) fn describe(&self, page: &mut Page<'_>) {
        match self {
            Self::Who { total: 0, .. } => page.line("Nobody is connected."),
            Self::Who { total, players, .. } => {
                let heading = ["Player", "Room", "Address", "Way", "Idle"].map(str::to_owned);
                let rows = players.iter().map(ConnectionRow::cells);
                columns(&[heading].into_iter().chain(rows).collect::<Vec<_>>(), page);
                note_the_rest(players.len(), *total, page);
            }
            Self::Ban { message, .. } => page.line(message),
            Self::Bans { total, bans, mutes } => {
                for (rows, some, none) in
                    [(bans, "Banned:", "Nobody is banned."), (mutes, "Muted:", "Nobody is muted.")]
                {
                    page.line(if rows.is_empty() { none } else { some });
                    columns(&rows.iter().map(SanctionRow::cells).collect::<Vec<_>>(), page);
                }
                note_the_rest(bans.len() + mutes.len(), *total, page);
            }
            Self::Key { player, key, .. } => {
                say!(page, "The old key, password and SSH keys of {player} no longer work.");
                say!(page, "Give them this line: RESUME {key}");
            }
            Self::Chatlog { room, lines } if lines.is_empty() => {
                say!(page, "Nothing has been said in room {room}.");
            }
            Self::Chatlog { room, lines } => {
                say!(page, "The latest chat in room {room}:");
                for ChatRow { player, text } in lines {
                    chat::render(player.as_str(), text.as_str(), page);
                }
            }
            Self::Reports { reports } if reports.is_empty() => {
                page.line("Nobody has been reported.")
            }
            Self::Reports { reports } => reports.iter().for_each(|report| report.describe(page)),
        }
    }
}

impl Complaint {
    fn describe(&self, page: &mut Page<'_>) {
        let Self { by, player, room, said, reason, seconds_ago } = self;
        let place = room.as_ref().map(|room| format!(" in room {room}")).unwrap_or_default();
        say!(page, "{by} reported {player}{place}, {} ago.", roughly(*seconds_ago));
        reason
            .iter()
            .for_each(|reason| chat::render(&format!("{by} (reason)"), reason.as_str(), page));
        said.iter().for_each(|line| chat::render(player.as_str(), line.as_str(), page));
    }
}

fn note_the_rest(listed: usize, total: usize, page: &mut Page<'_>) {
    if listed < total {
        say!(page, "These are the latest {listed} of {total}. cardroom admin lists them all.");
    }
}

fn or_dash(cell: Option<&impl ToString>) -> String {
    cell.map_or("-".to_owned(), ToString::to_string)
}

impl ConnectionRow {
    fn cells(&self) -> [String; 5] {
        let guest = if self.registered { "" } else { " (guest)" };
        let player = self.player.as_ref().map(|name| title(name, self.operator) + guest);
        let (player, room) = (or_dash(player.as_ref()), or_dash(self.room.as_ref()));
        [player, room, self.address.to_string(), self.way.to_owned(), roughly(self.idle)]
    }
}

impl SanctionRow {
    fn cells(&self) -> [String; 3] {
        let left = for_how_long(self.seconds_left.map(Duration::from_secs));
        let guests =
            self.guests_seconds_left.map(|left| format!(" (guests, for {})", roughly(left)));
        let address = or_dash(self.address.as_ref()) + &guests.unwrap_or_default();
        [or_dash(self.player.as_ref()), address, left]
    }
}

fn columns<const N: usize>(rows: &[[String; N]], page: &mut Page<'_>) {
    let widths: [usize; N] = std::array::from_fn(|at| widest(rows.iter().map(|row| &row[at])));
    for row in rows {
        let cells: Vec<_> =
            row.iter().zip(widths).map(|(cell, width)| padded(cell, width)).collect();
        say!(page, "  {}", cells.join("  ").trim_end());
    }
}
