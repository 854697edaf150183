//! `--grade`: only what a gradebook's importer should see.

use anyhow::ensure;
use serde_json::json;

use super::sheet::Sheet;
use crate::classroom::{Scale, Status};
use crate::store::Gradebook;

pub fn sheet<'a>(
    book: &'a Gradebook,
    heading: &str,
    points: f64,
    scale: Option<Scale>,
) -> anyhow::Result<Sheet<'a>> {
    let columns = book.columns.identifying(book.students.values());
    let is_own = columns.iter().any(|&column| book.columns.headings[column] == heading);
    ensure!(!is_own && !heading.is_empty(), "give --grade the name of the assignment");
    let scale @ Scale { full, zero } = scale.unwrap_or_else(|| Scale::usual(&book.standings));
    let league = book.standings.league.as_ref();
    ensure!(league.is_none_or(|league| league.is_finished), "no league is finished yet");
    ensure!(
        (full > zero) == league.is_some(),
        "the better result comes first, so write --scale {zero}:{full}"
    );
    let result = if league.is_some() { "A total of league points" } else { "A cost" };

    // A benchmark is nobody in the gradebook, and an unknown row stops Moodle's import.
    let mut lines: Vec<_> =
        book.standings.lines.iter().filter(|line| line.status != Status::Benchmark).collect();
    lines.sort_by_key(|line| line.row);
    let entrants = book.standings.lines.iter().filter(|line| line.row.is_some());
    let count = |status| entrants.clone().filter(|line| line.status == status).count();
    let legend = format!(
        "{result} of {full} earns {points}, and one of {zero} earns 0, with a straight line between. \
         --scale changes that.\nLeft empty: {} absent and {} banned. Left out: {} with only a benchmark.",
        count(Status::Absent),
        count(Status::Banned),
        count(Status::Benchmark),
    );
    let mut sheet = Sheet::new(book, columns, &[heading], legend);
    for line in lines {
        let figures = line.figures.as_ref().filter(|_| line.status == Status::Ranked);
        let grade = figures.map(|figures| (100.0 * points * scale.share(figures)).round() / 100.0);
        sheet.push(book.student(line), [json!(grade)]);
    }
    Ok(sheet)
}
