//! Replies that are lists: scores, rooms, rankings and past rounds.

use super::page::{Page, chips, past, say};
use crate::game::{Name, Standing};
use crate::protocol::Listing;
use crate::protocol::notice::{counted, seconds};
use crate::records::{Board, PastRound, RANKED_AFTER, Ranked};
use crate::table::Scores;

fn widest<'a>(names: impl Iterator<Item = &'a Name>) -> usize {
    names.map(|name| name.as_str().chars().count()).max().unwrap_or(0)
}

fn record(standing: &Standing) -> String {
    let (wins, losses) =
        (counted(standing.wins, "win", "wins"), counted(standing.losses, "loss", "losses"));
    format!("{wins}, {losses}, {}", counted(standing.pushes, "push", "pushes"))
}

pub fn scores(scores: &Scores, page: &mut Page<'_>) {
    page.line(if scores.rows.is_empty() { "There are no scores yet." } else { "Scores:" });
    let width = widest(scores.rows.iter().map(|row| &row.name));
    for row in &scores.rows {
        let game = if scores.across_games { format!("{}: ", row.game) } else { String::new() };
        let held = if row.game.has_chips() {
            format!(", {}", chips(row.standing.chips))
        } else {
            String::new()
        };
        say!(page, "  {:width$}  {game}{}{held}", row.name, record(&row.standing));
    }
}

pub fn rooms(rooms: &[Listing], total: usize, page: &mut Page<'_>) {
    if rooms.is_empty() {
        return page.line("No room is open. Type JOIN and your name to open one.");
    }
    page.line("Open rooms (to enter one, type JOIN yourname room, or WATCH room):");
    let width = widest(rooms.iter().map(|room| &room.venue.name));
    for Listing { venue, seated, watchers } in rooms {
        let settings = &venue.settings;
        let watching = if *watchers > 0 { format!(", {watchers} watching") } else { String::new() };
        let turn = settings
            .turn
            .map_or("no turn limit".to_owned(), |time| format!("{} a turn", seconds(time)));
        let rated = if venue.rated { "" } else { ", unrated" };
        say!(
            page,
            "  {:width$}  {}, {seated} of {} seats taken{watching}, {turn}{rated}",
            venue.name,
            settings.rules,
            settings.seats
        );
    }
    if total > rooms.len() {
        say!(page, "  and {} more", total - rooms.len());
    }
}

pub fn top(board: Board, rows: &[Ranked], page: &mut Page<'_>) {
    page.line(match board {
        Board::Chips => "Most chips won:",
        Board::Wins => "Most wins:",
        Board::Skill => "Fewest bets given away by mistakes, per 100 rounds:",
    });
    let width = widest(rows.iter().map(|row| &row.name));
    for (Ranked { name, game, account }, place) in rows.iter().zip(1..) {
        let figure = match (board, account.skill.per_hundred()) {
            (Board::Chips, _) => format!("{:+}", account.standing.net),
            (Board::Skill, Some(cost)) => format!("{:.2} +/- {:.2}", cost.mean, cost.error),
            _ => account.standing.wins.to_string(),
        };
        say!(
            page,
            "  {place:>2}. {name:width$}  {figure} in {} of {game}",
            counted(account.standing.rounds, "round", "rounds")
        );
    }
    match board {
        _ if !rows.is_empty() => {}
        Board::Skill => {
            say!(page, "  Nobody yet. Type REGISTER, and play {RANKED_AFTER} rounds of blackjack.")
        }
        _ => page.line("  Nobody yet. Type REGISTER to be ranked."),
    }
}

pub fn history(rounds: &[PastRound], page: &mut Page<'_>) {
    page.line(if rounds.is_empty() {
        "You have no rounds on record yet."
    } else {
        "Your latest rounds, newest first:"
    });
    let ink = page.ink;
    for round in rounds {
        let shoes: Vec<_> =
            round.commitments.iter().map(|commitment| format!("{commitment:.8}")).collect();
        let net =
            if round.game.has_chips() { format!(", {:+} chips", round.net) } else { String::new() };
        say!(
            page,
            "  #{} {} in room {}{net} (shoe {})",
            round.number,
            round.game,
            round.room,
            shoes.join(", ")
        );
        let hands = round
            .hands
            .iter()
            .map(|hand| format!("{} {}", past(hand.outcome), ink.cards(&hand.cards)));
        let mut detail = hands.collect::<Vec<_>>().join(", ").trim_end().to_owned();
        if !round.dealer.is_empty() {
            detail += &format!("; dealer {}", ink.cards(&round.dealer));
        }
        if !round.moves.is_empty() {
            detail += &format!(
                "; you chose {}",
                round.moves.iter().map(|m| m.word()).collect::<Vec<_>>().join(", ")
            );
        }
        say!(page, "     {detail}");
    }
}
