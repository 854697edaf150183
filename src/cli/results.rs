//! `cardroom results`: the contest's gradebook.

use std::collections::HashSet;
use std::io::{self, Write};

use anyhow::ensure;
use jiff::tz::TimeZone;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::arguments::DatabaseArg;
use super::format::{Format, print_json, write_table};
use super::spreadsheet::spreadsheet_csv;
use crate::classroom::{Entrant, RESULT_COLUMNS, cost_decimals};

const LEGEND: &str =
    "cost is expected bets given away per 100 rounds, in the latest finished attempt.";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    db: DatabaseArg,

    /// How to print it
    #[arg(long, default_value = "table")]
    format: Format,
}

/// One entrant's value under each heading.
struct Row<'a>(Vec<(&'a str, Value)>);

/// An object whose fields keep the order of the columns.
impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(heading, value)| (heading, value)))
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut entrants = args.db.open()?.entrants()?;
    ensure!(
        !entrants.is_empty(),
        "{} has no entrants. Name the contest's database with --db, or register a class with \
         cardroom roster",
        args.db.path.display()
    );
    let headings = list_headings(&entrants);
    entrants.sort_by_key(|entrant| entrant.rank.unwrap_or(u32::MAX));
    let zone = TimeZone::system();
    let rows: Vec<_> = entrants.iter().map(|entrant| row(entrant, &headings, &zone)).collect();
    let decimals =
        |least| cost_decimals(entrants.iter().filter_map(|e| Some(e.score?.cost)), least);
    let mut out = io::stdout().lock();
    match args.format {
        Format::Json => print_json(&rows)?,
        Format::Csv => out.write_all(&spreadsheet_csv(&cells(&rows, decimals(6)))?)?,
        Format::Table => {
            write_table(&mut out, &cells(&rows, decimals(2)), headings.len() + 1)?;
            writeln!(out, "\n{LEGEND}")?;
        }
    }
    Ok(())
}

/// The headings of every class list that was registered, each once.
fn list_headings(entrants: &[Entrant]) -> Vec<String> {
    let mut seen = HashSet::new();
    let headings = entrants.iter().flat_map(|entrant| &entrant.student.cells).map(|cell| &cell.0);
    headings.filter(|heading| seen.insert(*heading)).cloned().collect()
}

fn row<'a>(entrant: &Entrant, headings: &'a [String], zone: &TimeZone) -> Row<'a> {
    let Entrant { player, student, attempts, score, rank } = entrant;
    let finished = score.map(|score| {
        score.finished.display_with_offset(zone.to_offset(score.finished)).to_string()
    });
    let results = [
        json!(player),
        json!(rank),
        json!(score.map(|score| score.cost)),
        json!(score.map(|score| score.mistakes)),
        json!(attempts),
        json!(finished),
    ];
    let own = headings.iter().map(|heading| (heading.as_str(), json!(student.cell(heading))));
    Row(own.chain(RESULT_COLUMNS.into_iter().zip(results)).collect())
}

/// The header and the rows as text, with costs to so many decimals.
fn cells(rows: &[Row<'_>], decimals: usize) -> Vec<Vec<String>> {
    let text = |(heading, value): &(&str, Value)| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        cost if *heading == "cost" => format!("{:.decimals$}", cost.as_f64().unwrap_or_default()),
        number => number.to_string(),
    };
    let header = rows[0].0.iter().map(|(heading, _)| (*heading).to_owned()).collect();
    [header].into_iter().chain(rows.iter().map(|row| row.0.iter().map(text).collect())).collect()
}
