//! Replies that are lists: scores, rooms, rankings and past rounds.

use crate::engine::page::{Page, chips, commas, counted, padded, past, say, seconds, widest};
use crate::engine::{PastHand, Score};
use crate::protocol::{Listing, OwnRoom, Scores, Settings, TopRow};
use crate::records::{Board, PastRound, RANKED_AFTER};

pub fn scores(Scores { scores, .. }: &Scores, page: &mut Page<'_>) {
    page.line(if scores.is_empty() { "There are no scores yet." } else { "Scores:" });
    let width = widest(scores.iter().map(|row| &row.player));
    for row in scores {
        let Score { wins, losses, pushes, chips: held } = row.score;
        let game = row.game.map(|game| format!("{game}: ")).unwrap_or_default();
        let (wins, losses) = (counted(wins, "win", "wins"), counted(losses, "loss", "losses"));
        let pushes = counted(pushes, "push", "pushes");
        let held = held.map(|held| format!(", {}", chips(held))).unwrap_or_default();
        say!(page, "  {}  {game}{wins}, {losses}, {pushes}{held}", padded(&row.player, width));
    }
}

pub fn rooms(rooms: &[Listing], total: usize, yours: &[OwnRoom], page: &mut Page<'_>) {
    if !yours.is_empty() {
        page.line("Your rooms (to enter one, type JOIN yourname room):");
        let width = widest(yours.iter().map(|own| &own.listing.config.name));
        for OwnRoom { listing: Listing { config, seated, .. }, owner, kept } in yours {
            let (name, stakes) = (padded(&config.name, width), config.settings.stakes());
            let [owner, kept] = [(owner, ", you own it"), (kept, ", kept")]
                .map(|(holds, words)| if *holds { words } else { "" });
            say!(page, "  {name}  {stakes}, {seated} seated{owner}{kept}");
        }
    }
    if rooms.is_empty() {
        let other = if yours.is_empty() { "" } else { " other" };
        return say!(page, "No{other} room is open. Type JOIN and your name to open one.");
    }
    page.line("Open rooms (to enter one, type JOIN yourname room, or WATCH room):");
    let width = widest(rooms.iter().map(|room| &room.config.name));
    for Listing { config, seated, watchers, .. } in rooms {
        let Settings { rules, seats, turn, .. } = config.settings;
        let watching = if *watchers > 0 { format!(", {watchers} watching") } else { String::new() };
        let turn =
            turn.map_or("no turn limit".to_owned(), |time| format!("{} a turn", seconds(time)));
        let rated = if config.rated { "" } else { ", unrated" };
        let name = padded(&config.name, width);
        say!(page, "  {name}  {rules}, {seated} of {seats} seats taken{watching}, {turn}{rated}");
    }
    if total > rooms.len() {
        say!(page, "  and {} more", total - rooms.len());
    }
}

pub fn top(board: Board, rows: &[TopRow], you: Option<&TopRow>, page: &mut Page<'_>) {
    page.line(match board {
        Board::Chips => "Most chips won:",
        Board::Wins => "Most wins:",
        Board::Skill => "Fewest bets given away by mistakes, per 100 rounds:",
    });
    let shown = rows.iter().chain(you.filter(|own| !rows.contains(own)));
    let width = widest(shown.clone().map(|row| &row.player));
    for row @ TopRow { rank, player, game, .. } in shown {
        let figure = match (board, row.cost.zip(row.cost_error)) {
            (Board::Chips, _) => format!("{:+}", row.net.unwrap_or_default()),
            (Board::Skill, Some((cost, error))) => format!("{cost:.2} +/- {error:.2}"),
            _ => row.score.wins.to_string(),
        };
        let rounds = counted(row.rounds, "round", "rounds");
        say!(page, "  {rank:>2}. {}  {figure} in {rounds} of {game}", padded(player, width));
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
        "You have no rounds on record yet. Rated rounds are kept, once you have registered."
    } else {
        "Your latest rounds, newest first:"
    });
    let ink = page.ink;
    for round @ PastRound { number, game, room, dealer, .. } in rounds {
        let shoes = commas(round.commitments.iter().map(|commitment| format!("{commitment:.8}")));
        let net = if game.has_chips() { format!(", {:+} chips", round.net) } else { String::new() };
        say!(page, "  #{number} {game} in room {room}{net} (shoe {shoes})");
        let told = |hand: &PastHand| format!("{} {}", past(hand.outcome), ink.cards(&hand.cards));
        let mut detail = commas(round.hands.iter().map(told)).trim_end().to_owned();
        if !dealer.is_empty() {
            detail += &format!("; {} {}", game.rules().format().phrases.middle, ink.cards(dealer));
        }
        if !round.moves.is_empty() {
            detail += &format!("; you chose {}", commas(&round.moves));
        }
        say!(page, "     {detail}");
    }
}
