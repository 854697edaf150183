//! The code and the sentence of each notice. Text and JSON share both.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use crate::game::{Move, Name};
use crate::table::{Notice, RoomConfig, series};

/// A notice that comes from the server, not from a table.
#[derive(Debug)]
pub enum Advisory {
    Opened(Arc<RoomConfig>),
    Unrated,
    NotRandom,
    /// A player has resumed, and the room has no seat left for them.
    SeatLost,
    /// The round in play may go on for this long.
    Shutdown(Option<Duration>),
    RoomFailed(Name),
}

pub fn of_server(advisory: &Advisory) -> (&'static str, String) {
    match advisory {
        Advisory::Opened(venue) => {
            let (room, password) =
                (&venue.name, if venue.settings.is_locked() { " password=..." } else { "" });
            (
                "opened",
                format!(
                    "You opened room {room}. Friends join it with: JOIN theirname {room}{password}"
                ),
            )
        }
        Advisory::Unrated => (
            "unrated",
            "This room is unrated: chips and score start afresh, and last for this visit."
                .to_owned(),
        ),
        Advisory::NotRandom => (
            "not_random",
            "The cards here are not random: the host has fixed the shuffle.".to_owned(),
        ),
        Advisory::SeatLost => (
            "seat_lost",
            "Your seat was taken while you were away, so you are watching.".to_owned(),
        ),
        Advisory::Shutdown(None) => ("shutdown", "The server is shutting down.".to_owned()),
        Advisory::Shutdown(Some(grace)) => (
            "shutdown",
            format!(
                "The server is shutting down. You have {} to finish this round.",
                seconds(*grace)
            ),
        ),
        Advisory::RoomFailed(room) => (
            "room_failed",
            format!("Room {room} has failed. All stakes are returned. Type JOIN to play on."),
        ),
    }
}

pub fn of_table(notice: &Notice) -> (&'static str, String) {
    let how = |betting| if betting { "BET and an amount" } else { "AGAIN" };
    match notice {
        Notice::Clock { left, fallback } => {
            let then =
                if *fallback == Move::Decline { "decline insurance" } else { fallback.word() };
            (
                "clock",
                format!("Others are waiting. In {} you will {then} automatically.", seconds(*left)),
            )
        }
        Notice::TimedOut { who } => ("timeout", format!("Time is up for {}.", who.name)),
        Notice::NeedsPlayers { duel: true, .. } => {
            ("waiting", "Waiting for an opponent. Type DEAL to play the dealer instead.".to_owned())
        }
        Notice::NeedsPlayers { more, .. } => (
            "waiting",
            format!(
                "Waiting for {}. Type DEAL to start now.",
                counted(*more, "more player", "more players")
            ),
        ),
        Notice::WaitingFor { names, at_most } => (
            "waiting",
            format!("Waiting for {}, for {} at most.", listed(names), seconds(*at_most)),
        ),
        Notice::WaitingForMove { name } => ("waiting", format!("Waiting for {name} to flip.")),
        Notice::OnAuto => {
            ("auto", "Your cards are flipped for you until this game ends.".to_owned())
        }
        Notice::InNextRound { awaited } => {
            let turn = awaited.as_ref().map(|name| format!(" ({name}'s turn)")).unwrap_or_default();
            ("waiting", format!("A round is in play{turn}. You will be dealt into the next one."))
        }
        Notice::DealingSoon { wait, betting } => (
            "next_round",
            format!(
                "The next round is dealt in {}. Type {} to be in it.",
                seconds(*wait),
                how(*betting)
            ),
        ),
        Notice::SittingOut { betting } => (
            "sitting_out",
            format!("You sit this round out. Type {} to be in the next.", how(*betting)),
        ),
        Notice::Void { unsaved } => {
            let cause = if *unsaved { "could not be saved, so it" } else { "was cut short, and" };
            ("void", format!("This round {cause} did not count. All stakes are returned."))
        }
    }
}

/// `30 seconds`, or for a short time, `1.5 seconds`.
pub fn seconds(time: Duration) -> String {
    let steps = if time.as_secs() < 10 { 100.0 } else { 1.0 };
    counted((time.as_secs_f64() * steps).round() / steps, "second", "seconds")
}

/// `1 card`, `2 cards`.
pub fn counted(count: impl Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}

/// `ann`, `ann and bob`, `ann, bob and cy`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    series(items, "and")
}
