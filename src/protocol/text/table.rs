//! A table's events, apart from the play of each game.

use crate::engine::page::{Page, say, series};
use crate::engine::{Invitation, MatchRound, Shuffle, Who};
use crate::protocol::{Departure, Joined};

/// `7`, or in a match, `2 of 5`.
pub fn round_number(round: u64, of_match: Option<MatchRound>) -> String {
    of_match.map_or(round.to_string(), |at| format!("{} of {}", at.match_round, at.match_rounds))
}

pub fn shuffled(Shuffle { cards, commitment, is_refill, .. }: &Shuffle, page: &mut Page<'_>) {
    let what = match is_refill {
        true => "The shoe is dry, so the discards are shuffled in:",
        false => "The dealer shuffles",
    };
    say!(page, "{what} {cards} cards (shoe {commitment:.8})");
}

pub fn joined(Joined { who, config, others, resumed, was, .. }: &Joined, page: &mut Page<'_>) {
    let (name, seat, room, rules) = (&who.name, who.seat, &config.name, config.settings.rules);
    if page.is_me(who) {
        page.follow_round(!others.is_empty());
    }
    match (page.is_me(who), resumed) {
        (true, true) => {}
        (true, false) => {
            say!(page, "You are {name}, in seat {seat} of room {room}.");
            say!(page, "The game is {rules}. RULES explains it, and HELP lists the commands.");
            if !others.is_empty() {
                say!(page, "Also at the table: {}", series(others, "and"));
            }
        }
        (false, _) if let Some(was) = was => say!(page, "{was} is back in seat {seat}, as {name}"),
        (false, true) => say!(page, "{name} is back in seat {seat}"),
        (false, false) => say!(page, "{name} sits down in seat {seat}"),
    }
}

pub fn left(who: &Who, reason: Departure, page: &mut Page<'_>) {
    let name = &who.name;
    match (page.is_me(who), reason) {
        (true, Departure::Missed) => {
            say!(page, "You missed three rounds, so you are now watching. To play on, type AGAIN.")
        }
        (true, Departure::Idle) => {
            page.line("Your seat was idle, so you are now watching. To play on, type AGAIN.")
        }
        (true, Departure::Disconnected | Departure::Kicked) => {}
        (false, Departure::Kicked) => say!(page, "{name} is put out of the room"),
        (true, _) => page.line("You leave the table"),
        (false, Departure::Missed | Departure::Idle) => {
            say!(page, "{name} is idle, and gives up seat {}", who.seat)
        }
        (false, Departure::Disconnected) => say!(page, "{name} has disconnected"),
        (false, _) => say!(page, "{name} leaves the table"),
    }
}

pub fn invite(Invitation { tip, question, commands }: &Invitation, page: &mut Page<'_>) {
    if let Some(tip) = tip.as_ref().filter(|_| page.is_news("playing again")) {
        page.line(tip);
    }
    if commands.is_empty() { page.line(question) } else { page.prompt(question) }
}
