//! Attempts, leagues and the contest's ranking, in words.

use std::time::Duration;

use crate::classroom::{
    AttemptKind, Figures, Leader, Leaderboard, LeagueView, Margin, Mark, Meeting, Placing, Stage,
    cost_decimals,
};
use crate::engine::page::{Page, counted, say};

/// How many rows of a list fit a screen.
const ROWS: usize = 10;

pub fn attempt(mark: &Mark, page: &mut Page<'_>) {
    let Mark { kind, rounds, mistakes, cost, counts, rank, finals_left } = *mark;
    let (rounds, mistakes) =
        (counted(rounds, "round", "rounds"), counted(mistakes, "mistake", "mistakes"));
    say!(page, "Your attempt is finished: {rounds}, with {mistakes}.");
    let rank = rank.map(|rank| format!(" Rank: {rank}.")).unwrap_or_default();
    say!(page, "Cost: {cost:.*} bets per 100 rounds.{rank}", cost_decimals([cost], 4));
    page.line(match kind {
        AttemptKind::Practice => "That was practice, which does not count.",
        AttemptKind::Benchmark => "That was a benchmark, which takes no rank.",
        _ if counts => "It is now your result.",
        _ => "An earlier attempt was as good or better, and is still your result.",
    });
    if kind != AttemptKind::Final {
        page.line("Type REVIEW for your mistakes, or ATTEMPT to try again.");
    }
    if let Some(left) = finals_left {
        say!(page, "You may start ATTEMPT FINAL {}.", counted(left, "more time", "more times"));
    }
}

pub fn league(Placing { rank, points, margin, matches }: &Placing, page: &mut Page<'_>) {
    let rank = rank.map(|rank| format!(" Rank: {rank}.")).unwrap_or_default();
    say!(page, "The league is finished.{rank} Points: {points}. Score: {}.", score(*margin));
    for Meeting { opponent, margin, points } in matches {
        say!(page, "  {points} {:>14}  against {opponent}", score(*margin));
    }
}

pub fn leaderboard(board: &Leaderboard, page: &mut Page<'_>) {
    match &board.league {
        Some(league) => introduce_league(league, board.rounds, page),
        None => introduce_attempts(board, page),
    }
    let own_name = board.you.as_ref().and_then(|you| you.alias.as_ref());
    let mut rows: Vec<_> = board.players.iter().take(ROWS).collect();
    let is_listed = rows.iter().any(|row| Some(&row.player) == own_name);
    rows.extend(board.you.as_ref().filter(|_| !is_listed));
    let costs = rows.iter().filter_map(|row| match row.figures {
        Figures::Attempt { cost, .. } => Some(cost),
        Figures::League { .. } => None,
    });
    let decimals = cost_decimals(costs, 2);
    for Leader { player, alias, rank, figures, .. } in rows {
        let name = alias.as_ref().unwrap_or(player);
        let (place, what) = match rank {
            Some(rank) => (format!("{rank}."), if Some(name) == own_name { " (you)" } else { "" }),
            None => (String::new(), " (benchmark)"),
        };
        match figures {
            Figures::Attempt { cost, mistakes, .. } => {
                let (mistakes, width) = (counted(mistakes, "mistake", "mistakes"), decimals + 4);
                say!(page, "  {place:>4} {cost:>width$.decimals$}  {name}{what}, {mistakes}");
            }
            Figures::League { points, margin, .. } => {
                say!(page, "  {place:>4} {points:>4} {:>14}  {name}{what}", score(*margin));
            }
        }
    }
    if let Some(secret) = &board.secret {
        say!(page, "The secret behind its shoes:\n  {secret}");
    }
}

fn introduce_attempts(board: &Leaderboard, page: &mut Page<'_>) {
    let time = match board.seconds_left {
        None => "It has no deadline.".to_owned(),
        Some(0) => "It is closed.".to_owned(),
        Some(seconds) => format!("It closes in {}.", roughly(Duration::from_secs(seconds))),
    };
    say!(page, "The contest is of {}. {time}", counted(board.rounds, "round", "rounds"));
    let entrants = counted(board.entrants, "entrant", "entrants");
    say!(page, "Finished: {} of {entrants}. Bets given away per 100 rounds:", board.finished);
}

fn introduce_league(league: &LeagueView, hands: u32, page: &mut Page<'_>) {
    let LeagueView { number, state, bots, matches, played, .. } = league;
    let (bots, hands) = (counted(bots, "bot is", "bots are"), counted(hands, "hand", "hands"));
    if *state == Stage::Waiting {
        return say!(page, "The league has yet to start, and {bots} waiting. A match is {hands}.");
    }
    say!(page, "League {number} is {state}: {played} of {matches} matches of {hands} are played.");
    say!(page, "Just now {bots} connected.");
    page.line("Points, and big blinds won per 100 hands with luck taken out:");
}

fn score(Margin { score, error, .. }: Margin) -> String {
    format!("{score:+.0} +/- {error:.0}")
}

/// In the largest unit of which there are two.
fn roughly(time: Duration) -> String {
    let seconds = time.as_secs();
    let units = [(86_400, "days"), (3600, "hours"), (60, "minutes")];
    match units.into_iter().find(|(length, _)| seconds >= 2 * length) {
        Some((length, unit)) => format!("{} {unit}", seconds / length),
        None => counted(seconds, "second", "seconds"),
    }
}
