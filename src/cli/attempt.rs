//! `cardroom bot --attempt`.

use std::io::{self, IsTerminal, Write};

use anyhow::anyhow;

use crate::classroom::{Margin, Placing, Score};
use crate::client::attempt::Student;
use crate::client::{Error, Strategy};
use crate::engine::Mistake;
use crate::engine::page::counted;
use crate::protocol::Code;

const LISTED_MISTAKES: usize = 5;

pub async fn run(address: &str, key: &str, strategy: Strategy) -> anyhow::Result<()> {
    let mut student = Student::connect(address, key, strategy).await.map_err(explain)?;
    if student.leaderboard().await?.league.is_some() {
        let _ = writeln!(io::stderr(), "Entering the league, as a benchmark. LEAGUE starts it.");
        let Placing { points, margin: Margin { score, error, .. }, .. } = student.league().await?;
        let score = format!("{score:+.0} +/- {error:.0} big blinds per 100 hands");
        writeln!(io::stdout(), "The league is finished. Points: {points}. Score: {score}.")?;
        return Ok(());
    }
    let rounds = student.attempt(show_progress).await?;
    let review = student.review().await?;
    let (mistakes, cost) = (review.total, Score::cost_of(review.cost, rounds));

    let mut out = io::stdout().lock();
    let name = student.name.as_ref().map_or("", |name| name.as_str()).replace(char::is_control, "");
    let (rounds, mistakes) =
        (counted(rounds, "round", "rounds"), counted(mistakes, "mistake", "mistakes"));
    writeln!(out, "{name} finished {rounds} with {mistakes}.")?;
    writeln!(out, "Cost: {cost:.6} bets per 100 rounds. This is a benchmark, and takes no rank.")?;
    if !review.mistakes.is_empty() {
        writeln!(out, "The costliest mistakes:")?;
    }
    for mistake in review.mistakes.iter().take(LISTED_MISTAKES) {
        let Mistake { cards, dealer, action, best, cost, times } = mistake;
        let cards = cards.iter().map(|card| card.code()).collect::<Vec<_>>().join(" ");
        let hand = format!("{cards} against {}", dealer.code());
        writeln!(out, "  {hand}: {best}, not {action} ({times}x, {cost:.3} bets)")?;
    }
    Ok(())
}

fn explain(error: Error) -> anyhow::Error {
    match error {
        Error::Refused(refusal) if refusal.code == Code::BadKey => anyhow!(
            "this server does not know that key. Check it and --host, or ask your teacher for a \
             new one"
        ),
        other => other.into(),
    }
}

/// In place on a terminal, and ten lines anywhere else.
fn show_progress(played: u64, rounds: u64) {
    let in_place = io::stderr().is_terminal();
    let step = (rounds / if in_place { 100 } else { 10 }).max(1);
    if played == rounds || played.is_multiple_of(step) {
        let end = if in_place && played < rounds { '\r' } else { '\n' };
        let _ = write!(io::stderr(), "Round {played} of {rounds}{end}");
    }
}
