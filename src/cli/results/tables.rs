//! The results in full.

use std::collections::HashMap;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::sheet::Sheet;
use crate::classroom::{Figures, Margin, Placing, Standings};
use crate::store::{Gradebook, KeptAttempt};

const COST: &str = "cost is expected bets given away per 100 rounds";

const SCORE: &str = "raw is big blinds won per 100 hands, score is that less luck, and error is its standard error.";

fn whole_list<'a>(book: &Gradebook, added: &[&str], legend: String) -> Sheet<'a> {
    Sheet::new(book, (0..book.columns.headings.len()).collect(), added, legend)
}

fn local(time: Timestamp, zone: &TimeZone) -> Value {
    time.display_with_offset(zone.to_offset(time)).to_string().into()
}

pub fn standings<'a>(book: &'a Gradebook, zone: &TimeZone) -> Sheet<'a> {
    let added = ["player", "rank", "cost", "mistakes", "attempts", "finished", "status", "alias"];
    let mut sheet = whole_list(book, &added, format!("{COST}, in the attempt that counts."));
    for line in &book.standings.lines {
        let [cost, mistakes, finished] = match line.figures {
            Some(Figures::Attempt { cost, mistakes, finished, .. }) => {
                [json!(cost), json!(mistakes), local(finished, zone)]
            }
            _ => Default::default(),
        };
        let (player, rank, attempts) = (json!(line.player), json!(line.rank), json!(line.attempts));
        let (status, alias) = (json!(line.status), json!(line.alias));
        let figures = [player, rank, cost, mistakes, attempts, finished, status, alias];
        sheet.push(book.student(line), figures);
    }
    sheet
}

pub fn attempts<'a>(book: &'a Gradebook, attempts: &[KeptAttempt], zone: &TimeZone) -> Sheet<'a> {
    let added = ["player", "attempt", "kind", "cost", "mistakes", "finished", "counts"];
    let mut sheet = whole_list(book, &added, format!("{COST}."));
    let lines: HashMap<_, _> = book.standings.lines.iter().map(|line| (line.row, line)).collect();
    for KeptAttempt { entrant, number, is_result, score } in attempts {
        let Some(line) = lines.get(&Some(*entrant)) else { continue };
        let figures = [
            json!(line.player),
            json!(number),
            json!(score.kind),
            json!(score.cost),
            json!(score.mistakes),
            local(score.finished, zone),
            json!(*is_result && line.rank.is_some()),
        ];
        sheet.push(book.student(line), figures);
    }
    sheet
}

pub fn league(book: &Gradebook) -> Sheet<'_> {
    let added = ["player", "rank", "points", "score", "error", "raw", "status", "alias"];
    let which = match book.standings.league.as_ref().map_or(0, |league| league.number) {
        0 => "No league is finished yet.".to_owned(),
        number => format!("This is league {number}, the latest that is finished."),
    };
    let mut sheet = whole_list(book, &added, format!("{which}\n{SCORE}"));
    for line in &book.standings.lines {
        let [points, score, error, raw] = match line.figures {
            Some(Figures::League { points, margin: Margin { raw, score, error }, .. }) => {
                [json!(points), json!(score), json!(error), json!(raw)]
            }
            _ => Default::default(),
        };
        let (player, rank) = (json!(line.player), json!(line.rank));
        let (status, alias) = (json!(line.status), json!(line.alias));
        sheet.push(book.student(line), [player, rank, points, score, error, raw, status, alias]);
    }
    sheet
}

/// Each match twice, once for each side.
pub fn matches<'a>(book: &'a Gradebook, leagues: &[Standings]) -> Sheet<'a> {
    let added = ["player", "league", "opponent", "points", "score", "error", "raw"];
    let mut sheet = whole_list(book, &added, SCORE.to_owned());
    for standings in leagues {
        let number = standings.league.as_ref().map(|league| league.number);
        for line in &standings.lines {
            for meeting in Placing::of(line, standings, true).map_or(Vec::new(), |own| own.matches)
            {
                let Margin { raw, score, error } = meeting.margin;
                let who = [json!(line.player), json!(number), json!(meeting.opponent)];
                let how = [json!(meeting.points), json!(score), json!(error), json!(raw)];
                sheet.push(book.student(line), [&who[..], &how].concat());
            }
        }
    }
    sheet
}
