//! Who is in a room, and who is ahead.

use crate::engine::Who;
use crate::engine::page::{Page, counted, padded, say, series, widest};
use crate::protocol::{Entrance, Occupant, Occupants, Purse, Ranking, RankingRow};

/// Half a screen.
const MOST_ROWS: usize = 12;

pub fn sitting_out(who: &Who, page: &mut Page<'_>) {
    match page.is_me(who) {
        true => page.line("You sit out, and keep your seat for 30 minutes. AGAIN brings you back."),
        false => say!(page, "{} sits out for a while", who.name),
    }
}

pub fn occupants(occupants: &Occupants, page: &mut Page<'_>) {
    let Occupants { room, players, nameless, locked, paused, kept, absent, kicked, .. } = occupants;
    let state = remarks([(*locked, "locked"), (*paused, "paused"), (*kept, "kept")]);
    say!(page, "In room {room}{state}:");
    for Occupant { player, seat, registered, owner, operator } in players.iter().take(MOST_ROWS) {
        let place = seat.map_or("watching".to_owned(), |seat| format!("seat {seat}"));
        let about = remarks([(*owner, "owner"), (*registered, "registered")]);
        say!(page, "  {place:8}  {}{player}{about}", if *operator { "@" } else { "" });
    }
    if let more @ 1.. = players.len().saturating_sub(MOST_ROWS) + nameless {
        say!(page, "  and {more} more watching");
    }
    for (heading, names) in [("Not here now", absent), ("Kicked", kicked)] {
        if !names.is_empty() {
            say!(page, "{heading}: {}", series(names, "and"));
        }
    }
}

pub fn entrance(entrance: &Entrance, page: &mut Page<'_>) {
    let Entrance { room, exists, password, locked, full, rules } = entrance;
    let state = remarks([(*locked, "locked"), (*full, "full")]);
    match rules {
        _ if !exists => {
            say!(page, "There is no room called {room}. JOIN yourname {room} opens it.")
        }
        Some(rules) if !password => say!(page, "Room {room}{state} plays {}.", rules.stakes()),
        _ => say!(page, "Room {room}{state} has a password."),
    }
}

fn remarks<const N: usize>(all: [(bool, &str); N]) -> String {
    let words: Vec<_> = all.into_iter().filter_map(|(holds, word)| holds.then_some(word)).collect();
    if words.is_empty() { String::new() } else { format!(" ({})", words.join(", ")) }
}

pub fn standings(ranking: &Ranking, page: &mut Page<'_>) {
    let Ranking { players, is_final, played, .. } = ranking;
    if players.is_empty() {
        return page.line("Nobody has finished a round here yet.");
    }
    let is_ledger = ranking.game.rules().format().economy.is_zero_sum();
    let (one, many) = if is_ledger { ("hand", "hands") } else { ("round", "rounds") };
    let so_far = counted(played, one, many);
    let contest = if ranking.is_knockout { "tournament" } else { "match" };
    match ranking.rounds {
        _ if ranking.all => say!(page, "All that this room has seen, in {so_far}:"),
        _ if *is_final => say!(page, "\nThe {contest} is over, after {so_far}:"),
        Some(rounds) => say!(page, "Standings after round {played} of {rounds}:"),
        None => say!(page, "Standings after {so_far}:"),
    }
    let shown = &players[..players.len().min(MOST_ROWS)];
    let width = widest(shown.iter().map(|row| &row.player));
    for row in shown {
        let rank = row.rank.map_or("-".to_owned(), |rank| format!("{rank}."));
        say!(page, "  {rank:>3} {}  {}", padded(&row.player, width), figures(row, ranking.all));
    }
    if players.len() > shown.len() {
        say!(page, "  and {} more", players.len() - shown.len());
    }
    if *is_final {
        let winners: Vec<_> =
            shown.iter().filter(|row| row.rank == Some(1)).map(|r| &r.player).collect();
        if shown.iter().any(|row| row.rank.is_none()) {
            page.line("A place takes more than half of the match's rounds.");
        }
        let verdict = match winners[..] {
            [] => "Nobody wins the match.".to_owned(),
            [winner] => format!("{winner} wins the {contest}!"),
            _ => format!("{} tie for first!", series(winners, "and")),
        };
        say!(page, "{verdict} The next {contest} starts level.");
    }
}

fn figures(row: &RankingRow, is_season: bool) -> String {
    let RankingRow { wins, losses, pushes, purse, titles, .. } = *row;
    if let Some(Purse { net, chips, bought: Some(bought), .. }) = purse {
        let out = row.went_out.map(|(round, _)| format!(", out in hand {}", round + 1));
        let (net, out) = (format!("{net:+}"), out.unwrap_or_default());
        return format!("{net:>7}  bought {bought}, has {chips}{out}");
    }
    let net = purse.map(|purse| format!("{:>7} chips  ", format!("{:+}", purse.net)));
    let mut text = format!("{}won {wins}, lost {losses}, pushed {pushes}", net.unwrap_or_default());
    if let Some(rebuys @ 1..) = purse.filter(|_| !is_season).map(|purse| purse.rebuys) {
        text += &format!(", {}", counted(rebuys, "rebuy", "rebuys"));
    }
    if let Some(titles @ 1..) = titles {
        text += &format!(", {} won", counted(titles, "match", "matches"));
    }
    text
}
