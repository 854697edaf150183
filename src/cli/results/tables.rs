//! The results in full.

use std::collections::HashMap;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::sheet::Sheet;
use crate::classroom::Figures;
use crate::store::{Gradebook, KeptAttempt};

const COST: &str = "cost is expected bets given away per 100 rounds";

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
            None => Default::default(),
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
