//! The last lines of a round: how it went, and where everyone stands.

use crate::engine::Summary;
use crate::engine::page::{Page, chips, counted, padded, say, widest};
use crate::protocol::{ScoreRow, Scores};

pub fn render(Scores { scores, summary, .. }: &Scores, page: &mut Page<'_>) {
    match (summary, scores.iter().find(|row| Some(row.id) == page.reader)) {
        (Summary::Nothing, _) => page.release(),
        (Summary::Everyone, _) if page.is_shared() => everyones(scores, page),
        (Summary::Everyone, Some(own)) => one_players(own, "dealer", page),
        (Summary::Versus, Some(own)) => one_players(own, "opponent", page),
        (_, None) => {
            let record =
                |row: &ScoreRow| format!("{} {}-{}", row.player, row.score.wins, row.score.losses);
            let rows: Vec<_> = scores.iter().map(record).collect();
            say!(page, "Wins and losses: {}", rows.join(", "));
        }
    }
}

fn one_players(ScoreRow { score, net, played, .. }: &ScoreRow, other: &str, page: &mut Page<'_>) {
    let pushes = match score.pushes {
        0 => String::new(),
        pushes => format!(" ({})", counted(pushes, "push", "pushes")),
    };
    say!(page, "Wins: you {}, {other} {}{pushes}", score.wins, score.losses);
    if let Some((held, net)) = score.chips.zip(*net).filter(|_| *played) {
        say!(page, "You have {} ({net:+} this round)", chips(held));
    }
}

fn everyones(rows: &[ScoreRow], page: &mut Page<'_>) {
    let cells = |ScoreRow { id, player, score, net, played, .. }: &ScoreRow| {
        let you = if Some(*id) == page.reader { " (you)" } else { "" };
        let result = if *played { page.result_of(*id) } else { "-" };
        let net = net.filter(|_| *played).map(|net| format!("{net:+}")).unwrap_or_default();
        let standing = score.chips.map(chips).unwrap_or_else(|| {
            let losses = counted(score.losses, "loss", "losses");
            format!("{}, {losses}", counted(score.wins, "win", "wins"))
        });
        [format!("{player}{you}"), result.to_owned(), net, standing]
    };
    let rows: Vec<_> = rows.iter().map(cells).collect();
    let [names, results, nets, standings] =
        [0, 1, 2, 3].map(|at| widest(rows.iter().map(|row| &row[at])));
    for [name, result, net, standing] in rows {
        let (name, result) = (padded(name, names), padded(result, results));
        match nets {
            0 => say!(page, "  {name}  {result}  {standing}"),
            _ => say!(page, "  {name}  {result}  {net:>nets$}  {standing:>standings$}"),
        }
    }
}
