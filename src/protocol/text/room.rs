//! Who is in a room, and who is ahead.

use crate::engine::Who;
use crate::engine::page::{Page, counted, padded, say, series, widest};
use crate::protocol::{Occupant, Occupants, Ranking, RankingRow};

/// Half a screen.
const MOST_ROWS: usize = 12;

pub fn sitting_out(who: &Who, page: &mut Page<'_>) {
    match page.is_me(who) {
        true => page.line("You sit out, and keep your seat for 30 minutes. AGAIN brings you back."),
        false => say!(page, "{} sits out for a while", who.name),
    }
}

pub fn occupants(occupants: &Occupants, page: &mut Page<'_>) {
    let Occupants { room, players, nameless, locked, paused, kept } = occupants;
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
    let so_far = counted(played, "round", "rounds");
    match ranking.rounds {
        _ if *is_final => say!(page, "\nThe match is over, after {so_far}:"),
        Some(rounds) => say!(page, "Standings after round {played} of {rounds}:"),
        None => say!(page, "Standings after {so_far}:"),
    }
    let shown = &players[..players.len().min(MOST_ROWS)];
    let width = widest(shown.iter().map(|row| &row.player));
    for RankingRow { player, rank, wins, losses, pushes, net, .. } in shown {
        let player = padded(player, width);
        let net = net.map(|net| format!("{:>7} chips  ", format!("{net:+}"))).unwrap_or_default();
        say!(page, "  {rank:>2}. {player}  {net}won {wins}, lost {losses}, pushed {pushes}");
    }
    if players.len() > shown.len() {
        say!(page, "  and {} more", players.len() - shown.len());
    }
    if *is_final {
        let winners: Vec<_> = shown.iter().filter(|row| row.rank == 1).map(|r| &r.player).collect();
        let verb = if winners.len() == 1 { "wins the match" } else { "tie for first" };
        say!(page, "{} {verb}! The next match starts level.", series(winners, "and"));
    }
}
