//! Attempts and the contest's ranking, in words.

use std::time::Duration;

use crate::classroom::{Leader, Leaderboard, Mark, cost_decimals};
use crate::engine::page::{Page, counted, say};

/// How many rows of a list fit a screen.
const ROWS: usize = 10;

pub fn attempt(&Mark { rounds, mistakes, cost, rank }: &Mark, page: &mut Page<'_>) {
    let (rounds, mistakes) =
        (counted(rounds, "round", "rounds"), counted(mistakes, "mistake", "mistakes"));
    say!(page, "Your attempt is finished: {rounds}, with {mistakes}.");
    say!(page, "Cost: {cost:.*} bets per 100 rounds. Rank: {rank}.", cost_decimals([cost], 4));
    page.line("Type REVIEW for your mistakes, or ATTEMPT to try again. The latest one counts.");
}

pub fn leaderboard(board: &Leaderboard, page: &mut Page<'_>) {
    let Leaderboard { leaders, rounds, seconds_left, .. } = board;
    let time = match *seconds_left {
        None => "It has no deadline.".to_owned(),
        Some(0) => "It is closed.".to_owned(),
        Some(seconds) => format!("It closes in {}.", roughly(Duration::from_secs(seconds))),
    };
    say!(page, "The contest is of {}. {time}", counted(rounds, "round", "rounds"));
    let entrants = counted(leaders.entrants, "entrant", "entrants");
    say!(page, "Finished: {} of {entrants}. Bets given away per 100 rounds:", leaders.finished);

    let mut rows: Vec<_> = leaders.players.iter().take(ROWS).collect();
    let you = leaders.you.as_ref().filter(|you| !rows.contains(you));
    rows.extend(you);
    let decimals = cost_decimals(rows.iter().map(|row| row.cost), 2);
    for Leader { player, rank, cost, mistakes, .. } in rows {
        let mistakes = counted(mistakes, "mistake", "mistakes");
        say!(page, "  {rank:>3}. {cost:>0$.decimals$}  {player}, {mistakes}", decimals + 4);
    }
    if let Some(secret) = &board.secret {
        say!(page, "The secret behind its shoes:\n  {secret}");
    }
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
